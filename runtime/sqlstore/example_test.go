package sqlstore_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"os"

	"github.com/toolgen/toolgen/runtime/sqlstore"
	"github.com/toolgen/toolgen/runtime/tool"
)

var tools tool.Set // In a program, this is the generated set.

// This needs a driver, such as _ "github.com/jackc/pgx/v5/stdlib".
func ExampleNew() {
	ctx := context.Background()
	db, err := sql.Open("pgx", os.Getenv("DATABASE_URL"))
	if err != nil {
		log.Fatal(err)
	}
	store, err := sqlstore.New(ctx, db)
	if err != nil {
		log.Fatal(err)
	}
	dispatcher := tool.NewDispatcher(tools, tool.KeepApprovals(store))

	result := dispatcher.Dispatch(ctx, tool.Call{Name: "refund", Arguments: []byte(`{"cents":250}`)})
	if result.Pending != nil {
		fmt.Println("Any process on this database can now answer", result.Pending.ID)
	}
}

// This needs a driver, such as _ "modernc.org/sqlite".
func ExampleNew_sqlite() {
	ctx := context.Background()
	db, err := sql.Open("sqlite", "file:approvals.db?_pragma=journal_mode(WAL)")
	if err != nil {
		log.Fatal(err)
	}
	store, err := sqlstore.New(ctx, db)
	if err != nil {
		log.Fatal(err)
	}
	waiting, err := tool.ListApprovals(ctx, store, tool.RecordQuery{OnlyWaiting: true})
	if err != nil {
		log.Fatal(err)
	}
	for _, approval := range waiting {
		fmt.Println(approval.Pending.ID, approval.Pending.Display())
	}
}
