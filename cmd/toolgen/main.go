// Command toolgen turns Go functions with //tool: comments into tools for language models.
//
// Put this line in a package with such functions, and run go generate:
//
//	//go:generate go tool toolgen
//
// Run `toolgen help` for the other commands, and `toolgen help directives` for the comments.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/toolgen/toolgen/internal/gen/cli"
)

func main() {
	// A signal stops the work, and lets a write that has begun finish.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr))
}
