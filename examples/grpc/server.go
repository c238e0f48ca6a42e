package main

import (
	"context"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/toolgen/toolgen/examples/grpc/librarypb"
)

// server stands for a service that already exists, and knows nothing of tools.
type server struct {
	librarypb.UnimplementedLibraryServer
	now func() time.Time

	mu    sync.Mutex
	books []*librarypb.Book
}

func newServer(now func() time.Time) *server {
	return &server{now: now, books: []*librarypb.Book{
		{Id: 9007199254740993, Isbn: "9780000000002", Title: "Tides and Harbours", State: librarypb.Book_STATE_ON_SHELF},
	}}
}

func (s *server) FindBook(_ context.Context, req *librarypb.FindBookRequest) (*librarypb.Book, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, book := range s.books {
		if book.GetIsbn() == req.GetIsbn() || req.GetTitle() != "" && strings.Contains(book.GetTitle(), req.GetTitle()) {
			return proto.CloneOf(book), nil
		}
	}
	return nil, status.Error(codes.NotFound, "no such book")
}

func (s *server) Borrow(_ context.Context, req *librarypb.BorrowRequest) (*librarypb.Loan, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, book := range s.books {
		if book.GetId() == req.GetBookId() && book.GetState() == librarypb.Book_STATE_ON_SHELF {
			book.State = librarypb.Book_STATE_LENT
			return &librarypb.Loan{Reader: req.GetReader(), Due: timestamppb.New(s.now().Add(req.GetPeriod().AsDuration()))}, nil
		}
	}
	return nil, status.Error(codes.FailedPrecondition, "that book is not on the shelf")
}
