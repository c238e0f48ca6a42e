// Package agreement is a seeded property test: for random annotated types, the schema,
// the decoder and the encoder that toolgen writes agree with each other and with outside judges.
//
// Package shape makes the types and arguments. The test generates, vets and compiles them in
// batches, and each batch's program runs package oracle.
//
//	go test ./agreement                                     # one batch
//	go test ./agreement -v -timeout 0 -seed 1000 -for 10m   # for a time, with counts
//	go test ./agreement -seed 1234 -keep DIR                # one seed, with its source kept
//
// TestGuards puts guards on such types, and holds that each applies just where a walk by reflection says.
//
// TestLock makes a random change to each tool's types: if that makes a valid call invalid,
// toolgen diff must fail against the lock file. Both take the same flags.
package agreement
