// Package loosening holds that toolgen diff fails whenever two changes to a tool, made at once, let a model set, see or run
// something that it could not before. What a model can do is worked out from the test's own description of the
// tool, by the rules of the manual, and with no part of the generator.
package loosening
