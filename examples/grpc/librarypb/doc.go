// Package librarypb is the library's API. Regenerating it needs protoc, protoc-gen-go and protoc-gen-go-grpc.
package librarypb

// The import path is given here, since a go_package option would put it in the descriptor, where a release cannot change it.
//go:generate protoc --go_out=. --go_opt=paths=source_relative,Mlibrary.proto=github.com/toolgen/toolgen/examples/grpc/librarypb --go-grpc_out=. --go-grpc_opt=paths=source_relative,Mlibrary.proto=github.com/toolgen/toolgen/examples/grpc/librarypb library.proto
