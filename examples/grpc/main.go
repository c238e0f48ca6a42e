package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/toolgen/toolgen/examples/grpc/librarypb"
	"github.com/toolgen/toolgen/runtime/tool"
)

func main() {
	if err := run(context.Background(), os.Stdout, time.Now); err != nil {
		log.Fatal(err)
	}
}

// run starts the service on loopback, and makes the calls that a model might.
func run(ctx context.Context, out io.Writer, now func() time.Time) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	service := grpc.NewServer()
	librarypb.RegisterLibraryServer(service, newServer(now))
	go func() { _ = service.Serve(listener) }()
	defer service.Stop()

	conn, err := grpc.NewClient(listener.Addr().String(), grpc.WithTransportCredentials(insecure.NewCredentials()))
	if err != nil {
		return err
	}
	defer conn.Close()

	d := tool.NewDispatcher(NewTools(librarypb.NewLibraryClient(conn)))
	ctx = tool.WithPrincipal(ctx, "reader-7")
	for _, call := range []tool.Call{
		{Name: ToolFindBook, Arguments: []byte(`{"title": "Tides", "isbn": "9780000000002"}`)},
		{Name: ToolFindBook, Arguments: []byte(`{"title": "Tides"}`)},
		{Name: ToolBorrowBook, Arguments: []byte(`{"book_id": "9007199254740993"}`)},
		{Name: ToolBorrowBook, Arguments: []byte(`{"book_id": "9007199254740993", "period": "60s"}`)},
	} {
		fmt.Fprintf(out, "> %s %s\n%s\n", call.Name, call.Arguments, d.Dispatch(ctx, call).Text())
	}
	return nil
}
