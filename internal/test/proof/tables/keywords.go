package tables

//tool:format email
type format string

// Returns a value that the keyword admits.
//
//tool:name format
//tool:example {"v":"a@example.com"}
//tool:meta {"v":"a"}
func withFormat(v Value[format]) Value[format] { return v }

//tool:pattern ^a+$
type pattern string

// Returns a value that the keyword admits.
//
//tool:name pattern
//tool:example {"v":"aa"}
//tool:meta {"v":"b"}
func withPattern(v Value[pattern]) Value[pattern] { return v }

//tool:minLength 2
type minLength string

// Returns a value that the keyword admits.
//
//tool:name minLength
//tool:example {"v":"ab"}
//tool:meta {"v":"a"}
func withMinLength(v Value[minLength]) Value[minLength] { return v }

//tool:maxLength 2
type maxLength string

// Returns a value that the keyword admits.
//
//tool:name maxLength
//tool:example {"v":"ab"}
//tool:meta {"v":"abc"}
func withMaxLength(v Value[maxLength]) Value[maxLength] { return v }

//tool:minimum 2
type minimum float64

// Returns a value that the keyword admits.
//
//tool:name minimum
//tool:example {"v":2}
//tool:meta {"v":1}
func withMinimum(v Value[minimum]) Value[minimum] { return v }

//tool:exclusiveMinimum 2
type exclusiveMinimum float64

// Returns a value that the keyword admits.
//
//tool:name exclusiveMinimum
//tool:example {"v":3}
//tool:meta {"v":2}
func withExclusiveMinimum(v Value[exclusiveMinimum]) Value[exclusiveMinimum] { return v }

//tool:maximum 2
type maximum float64

// Returns a value that the keyword admits.
//
//tool:name maximum
//tool:example {"v":2}
//tool:meta {"v":3}
func withMaximum(v Value[maximum]) Value[maximum] { return v }

//tool:exclusiveMaximum 2
type exclusiveMaximum float64

// Returns a value that the keyword admits.
//
//tool:name exclusiveMaximum
//tool:example {"v":1}
//tool:meta {"v":2}
func withExclusiveMaximum(v Value[exclusiveMaximum]) Value[exclusiveMaximum] { return v }

//tool:multipleOf 2
type multipleOf float64

// Returns a value that the keyword admits.
//
//tool:name multipleOf
//tool:example {"v":4}
//tool:meta {"v":3}
func withMultipleOf(v Value[multipleOf]) Value[multipleOf] { return v }

//tool:minItems 2
type minItems []bool

// Returns a value that the keyword admits.
//
//tool:name minItems
//tool:example {"v":[true,true]}
//tool:meta {"v":[true]}
func withMinItems(v Value[minItems]) Value[minItems] { return v }

//tool:maxItems 1
type maxItems []bool

// Returns a value that the keyword admits.
//
//tool:name maxItems
//tool:example {"v":[true]}
//tool:meta {"v":[true,true]}
func withMaxItems(v Value[maxItems]) Value[maxItems] { return v }

//tool:uniqueItems
type uniqueItems []bool

// Returns a value that the keyword admits.
//
//tool:name uniqueItems
//tool:example {"v":[true,false]}
//tool:meta {"v":[true,true]}
func withUniqueItems(v Value[uniqueItems]) Value[uniqueItems] { return v }

//tool:minProperties 1
type minProperties map[string]bool

// Returns a value that the keyword admits.
//
//tool:name minProperties
//tool:example {"v":{"a":true}}
//tool:meta {"v":{}}
func withMinProperties(v Value[minProperties]) Value[minProperties] { return v }

//tool:maxProperties 1
type maxProperties map[string]bool

// Returns a value that the keyword admits.
//
//tool:name maxProperties
//tool:example {"v":{}}
//tool:meta {"v":{"a":true,"b":true}}
func withMaxProperties(v Value[maxProperties]) Value[maxProperties] { return v }
