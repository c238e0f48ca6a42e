// Command grpc gives a model two methods of a gRPC service as tools.
//
//tool:protobuf
//tool:field librarypb.FindBookRequest_Isbn.Isbn pattern ^[0-9]{13}$
//tool:field librarypb.BorrowRequest.BookId required
//tool:field librarypb.BorrowRequest.Period default 1209600s
//tool:field librarypb.BorrowRequest.Reader inject tool.Principal
package main

import (
	"context"

	"google.golang.org/grpc"

	"github.com/toolgen/toolgen/examples/grpc/librarypb"
)

// Library is the part of librarypb.LibraryClient that a model may call.
type Library interface {
	// Finds one book of the library by its ISBN or its title, and says whether it is on the shelf.
	//
	//tool:name find_book
	//tool:readOnly
	FindBook(context.Context, *librarypb.FindBookRequest, ...grpc.CallOption) (*librarypb.Book, error)

	// Lends a book that is on the shelf to the reader, and returns when it is due.
	//
	//tool:name borrow_book
	//tool:writes
	Borrow(context.Context, *librarypb.BorrowRequest, ...grpc.CallOption) (*librarypb.Loan, error)
}
