// Package librarypb is the library's API. Regenerating it needs protoc, protoc-gen-go and protoc-gen-go-grpc.
package librarypb

//go:generate protoc --go_out=. --go_opt=paths=source_relative --go-grpc_out=. --go-grpc_opt=paths=source_relative library.proto
