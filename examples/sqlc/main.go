// Command sqlc plays a model's calls to tools over PostgreSQL queries. It needs no key, and its table is temporary.
//
//	DATABASE_URL=postgres://localhost/postgres go run .
package main

import (
	"context"
	_ "embed"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/jackc/pgx/v5"

	"github.com/toolgen/toolgen/examples/sqlc/db"
	"github.com/toolgen/toolgen/runtime/tool"
)

//go:embed schema.sql
var schema string

func main() {
	url := os.Getenv("DATABASE_URL")
	if url == "" {
		log.Fatal("set DATABASE_URL to a PostgreSQL database")
	}
	if err := run(context.Background(), url, os.Stdout); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, url string, out io.Writer) error {
	// One connection serves, since these calls come one at a time. A server would take a pgxpool.Pool.
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	if _, err := conn.Exec(ctx, schema); err != nil {
		return err
	}

	d := tool.NewDispatcher(NewTools(Library{db.New(conn)}))
	play := func(title, name, arguments string) {
		fmt.Fprintf(out, "# %s\n> %s %s\n", title, name, arguments)
		fmt.Fprintf(out, "%s\n\n", d.Dispatch(ctx, tool.Call{Name: name, Arguments: []byte(arguments)}).Text())
	}
	play("What is left out is NULL", "add_book", `{"title": "Tides"}`)
	play("A repaired call", "add_book", `{"title": "Glaciers", "pages": "320", "price": 19.90, "published": "1990-02-28"}`)
	play("A refused call", "add_book", `{"title": "Dunes", "pages": 0, "published": "28.2.1990"}`)
	play("A value sets the column", "update_book", `{"id": 1, "due": "2030-01-31T09:30:00Z"}`)
	play("Absent keeps it", "update_book", `{"id": 1, "title": "Spring Tides"}`)
	play("Null clears it", "update_book", `{"id": 1, "due": null}`)
	play("No such row", "update_book", `{"id": 9}`)
	play("A search", "find_books", `{"search": "glacier"}`)
	return nil
}
