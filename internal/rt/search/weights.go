package search

// field is a part of a tool's definition.
type field uint8

const (
	name field = iota // with the title
	description
	propertyName // with the groups
	propertyText
	enumValue
	fields
)

// fieldWeight is how many occurrences one occurrence in a field counts for.
var fieldWeight = [fields]float64{name: 3, description: 1.5, propertyName: 1, propertyText: 0.5, enumValue: 1}

// The parameters of BM25.
const (
	saturation   = 1.2  // k1: the higher, the more a repeated term counts
	lengthImpact = 0.75 // b: how much less a term counts in a long field
)

// What a term of the query counts for, where a word counts for 1.
const (
	functionWeight = 0.1 // not 0, or "me" would not find get_me
	numberWeight   = 0.3 // a number is more often an argument than a subject
	pairWeight     = 0.2
	fragmentWeight = 0.3 // shared by the fragments of one word
)
