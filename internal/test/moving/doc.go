// Package moving holds the recipes of docs/moving.md, each in a package of its own.
package moving
