package search

// What an occurrence of a term counts for in each field of a tool.
const (
	nameWeight         = 2.5 // and the title
	descriptionWeight  = 2.0
	propertyWeight     = 1.5 // a property's name, or a group
	propertyTextWeight = 0.4
	enumWeight         = 1.0
)

// The parameters of BM25.
const (
	saturation   = 1.5  // k1: the higher, the more a repeated term counts
	lengthImpact = 0.85 // b: how much less a term counts in a long definition
	longest      = 3.0  // times the average length; or a long enum or manual would bury its tool
)

// What a term of the query counts for, where a word counts for 1.
const (
	functionWeight  = 0.4 // not 0, or "me" would not find get_me
	numberWeight    = 0.3 // a number is more often an argument than a subject
	pairWeight      = 0.15
	fragmentWeight  = 1.0 // shared by the fragments of one word
	characterWeight = 0.3 // one character of a longer run, in Chinese, Japanese or Korean
)
