package main

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// idleTimeout ends the session of a client that has left without saying so, and its connection.
const idleTimeout = 30 * time.Minute

func serveHTTP(address string, server *mcp.Server) error {
	if !isLoopback(address) {
		return fmt.Errorf("this example has no sign-in, so -http takes a loopback address such as 127.0.0.1:8080, not %q", address)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	log.Printf("serving http://%s/mcp", listener.Addr())
	return (&http.Server{Handler: newHandler(server), ReadHeaderTimeout: 10 * time.Second, IdleTimeout: idleTimeout}).Serve(listener)
}

func isLoopback(address string) bool {
	host, _, err := net.SplitHostPort(address)
	return err == nil && (host == "localhost" || net.ParseIP(host).IsLoopback())
}

// newHandler serves both kinds of client. Revision 2026-07-28 needs a stateless
// handler, and an earlier one can be asked for approval only in a session.
func newHandler(server *mcp.Server) http.Handler {
	get := func(*http.Request) *mcp.Server { return server }
	stateless := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{Stateless: true, PropagateRequestCancellation: true})
	sessions := mcp.NewStreamableHTTPHandler(get, &mcp.StreamableHTTPOptions{SessionTimeout: idleTimeout})

	mux := http.NewServeMux()
	mux.HandleFunc("/mcp", func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Mcp-Protocol-Version") >= "2026-07-28" {
			stateless.ServeHTTP(w, r)
		} else {
			sessions.ServeHTTP(w, r)
		}
	})
	// Web pages can reach loopback too.
	return http.NewCrossOriginProtection().Handler(mux)
}
