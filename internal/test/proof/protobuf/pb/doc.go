// Package pb holds messages with every kind of field. Regenerating them needs protoc and protoc-gen-go.
package pb

//go:generate protoc --go_out=. --go_opt=paths=source_relative legacy.proto modern.proto
