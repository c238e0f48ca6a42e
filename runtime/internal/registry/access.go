package registry

// Access has the methods that package toolaccess calls. Package tool sets it, and cannot import that package.
var Access any
