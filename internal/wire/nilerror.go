package wire

// NilError is a nil *tool.Error, which package codec cannot name. Package tool sets it as the program starts.
var NilError error
