// Package pb holds messages with every kind of field. Regenerating them needs protoc and protoc-gen-go.
package pb

// The import path is given here, since a go_package option would put it in the descriptors, where a release cannot change it.
//go:generate protoc --go_out=. --go_opt=paths=source_relative,Mdelimited.proto=github.com/toolgen/toolgen/internal/test/proof/protobuf/pb,Mlegacy.proto=github.com/toolgen/toolgen/internal/test/proof/protobuf/pb,Mmodern.proto=github.com/toolgen/toolgen/internal/test/proof/protobuf/pb delimited.proto legacy.proto modern.proto
