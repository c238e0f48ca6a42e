package registry

// Parts is the state of a walk over the parameters and embedded structs of a call's arguments.
type Parts struct {
	// Visit gets a pointer to each part, with its JSON Pointer and whether its Validate method should run.
	Visit func(path string, value any, validate bool)

	Path      string
	Unsent    bool // the model did not send what is here
	EveryType bool // visit one value of each type that the arguments could hold, whatever they do hold
}
