package main

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
	"github.com/oapi-codegen/nullable"

	"github.com/toolgen/toolgen/examples/sqlc/db"
)

// Library has the tools. They are apart from the queries, whose files sqlc would overwrite.
type Library struct{ queries *db.Queries }

// NewBook has the fields of db.CreateBookParams, with what a model must know of them.
type NewBook struct {
	// The title, as it is on the cover.
	Title string `json:"title"`
	// How many pages it has.
	//tool:minimum 1
	Pages pgtype.Int4 `json:"pages"`
	// What it cost, in euros.
	//tool:multipleOf 0.01
	Price pgtype.Numeric `json:"price"`
	// The day on which it was first published.
	Published pgtype.Date `json:"published"`
}

// AddBook adds a book to the library's catalogue, and returns it with its ID.
//
//tool:name add_book
//tool:writes
func (l Library) AddBook(ctx context.Context, book NewBook) (db.Book, error) {
	return l.queries.CreateBook(ctx, db.CreateBookParams(book))
}

// FindBooks lists the books in the catalogue, with the time at which each is due back.
//
//tool:name find_books
//tool:readOnly
//tool:param search Text that the title must have. Without it, every book is listed.
func (l Library) FindBooks(ctx context.Context, search pgtype.Text) ([]db.Book, error) {
	return l.queries.ListBooks(ctx, search)
}

// Changes is a patch: what it leaves out stays as it is.
type Changes struct {
	// The book's ID.
	ID int64 `json:"id"`
	// A new title.
	//tool:minLength 1
	Title pgtype.Text `json:"title"`
	// When the book is due back, or null once it has been returned.
	Due nullable.Nullable[time.Time] `json:"due"`
}

// UpdateBook renames a book, lends it, or takes it back. It changes only what is given.
//
//tool:name update_book
//tool:writes
//tool:idempotent
func (l Library) UpdateBook(ctx context.Context, c Changes) (db.Book, error) {
	params := db.UpdateBookParams{ID: c.ID, Title: c.Title, SetDue: c.Due.IsSpecified()}
	if due, err := c.Due.Get(); err == nil {
		params.Due = pgtype.Timestamptz{Time: due, Valid: true}
	}
	book, err := l.queries.UpdateBook(ctx, params)
	if errors.Is(err, pgx.ErrNoRows) {
		return book, fmt.Errorf("there is no book %d; use find_books", c.ID)
	}
	return book, err
}
