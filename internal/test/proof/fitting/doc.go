// Package fitting checks, on random schemas and values, that a result which is
// cut to a budget still satisfies its schema in the eyes of another validator.
package fitting
