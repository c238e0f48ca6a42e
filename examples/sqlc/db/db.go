// Package db is written in the form that sqlc gives queries for pgx/v5 with emit_json_tags. It knows nothing of toolgen.
package db

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgtype"
)

// DBTX is a connection, a pool or a transaction.
type DBTX interface { //nolint:revive // It is sqlc's name.
	Query(ctx context.Context, sql string, args ...any) (pgx.Rows, error)
	QueryRow(ctx context.Context, sql string, args ...any) pgx.Row
}

// Queries has a method for each query.
type Queries struct{ db DBTX }

// New returns the queries on a database.
func New(db DBTX) *Queries { return &Queries{db} }

// Book is a row of books.
type Book struct {
	ID        int64              `json:"id"`
	Title     string             `json:"title"`
	Pages     pgtype.Int4        `json:"pages"`
	Price     pgtype.Numeric     `json:"price"`
	Published pgtype.Date        `json:"published"`
	Due       pgtype.Timestamptz `json:"due"`
}

func scanBook(row pgx.Row) (b Book, err error) {
	err = row.Scan(&b.ID, &b.Title, &b.Pages, &b.Price, &b.Published, &b.Due)
	return b, err
}

const createBook = `INSERT INTO books (title, pages, price, published) VALUES ($1, $2, $3, $4) RETURNING *`

// CreateBookParams are the parameters of CreateBook.
type CreateBookParams struct {
	Title     string         `json:"title"`
	Pages     pgtype.Int4    `json:"pages"`
	Price     pgtype.Numeric `json:"price"`
	Published pgtype.Date    `json:"published"`
}

// CreateBook inserts a row.
func (q *Queries) CreateBook(ctx context.Context, arg CreateBookParams) (Book, error) {
	return scanBook(q.db.QueryRow(ctx, createBook, arg.Title, arg.Pages, arg.Price, arg.Published))
}

const listBooks = `SELECT * FROM books WHERE $1::text IS NULL OR strpos(lower(title), lower($1)) > 0 ORDER BY id`

// ListBooks selects the rows whose title has some text, or all.
func (q *Queries) ListBooks(ctx context.Context, search pgtype.Text) ([]Book, error) {
	rows, err := q.db.Query(ctx, listBooks, search)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, func(row pgx.CollectableRow) (Book, error) { return scanBook(row) })
}

const updateBook = `UPDATE books SET title = coalesce($2, title), due = CASE WHEN $3 THEN $4 ELSE due END WHERE id = $1 RETURNING *`

// UpdateBookParams are the parameters of UpdateBook.
type UpdateBookParams struct {
	ID     int64              `json:"id"`
	Title  pgtype.Text        `json:"title"`
	SetDue bool               `json:"set_due"`
	Due    pgtype.Timestamptz `json:"due"`
}

// UpdateBook changes some columns of a row.
func (q *Queries) UpdateBook(ctx context.Context, arg UpdateBookParams) (Book, error) {
	return scanBook(q.db.QueryRow(ctx, updateBook, arg.ID, arg.Title, arg.SetDue, arg.Due))
}
