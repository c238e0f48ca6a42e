// Package llama runs llama.cpp's server for a test, on a tiny model that it makes.
//
// The model knows nothing. Asked a question, it starts a tool call and draws
// characters at random, so the call is only as valid as the server's grammar makes it.
package llama

import (
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// Serve starts llama-server on loopback until the test ends, and returns the base URL
// of its Chat Completions API. It skips the test if the program is not on PATH.
func Serve(t *testing.T) string {
	t.Helper()
	program, err := exec.LookPath("llama-server")
	if err != nil {
		t.Skip("llama-server is not on PATH; conda-forge has it in the package llama.cpp")
	}
	dir := t.TempDir()
	modelPath := filepath.Join(dir, "tiny.gguf")
	require.NoError(t, os.WriteFile(modelPath, model(), 0o600))
	log, err := os.Create(filepath.Join(dir, "log"))
	require.NoError(t, err)
	defer log.Close()

	port := freePort(t)
	server := exec.CommandContext(t.Context(), program, "--model", modelPath, "--jinja", "--offline",
		"--host", "127.0.0.1", "--port", port, "--threads", "1", "--parallel", "1", "--cache-ram", "0",
		"--seed", "1", "--samplers", "temperature", "--temp", "1", "--predict", "4000")
	server.Stdout, server.Stderr = log, log
	require.NoError(t, server.Start())
	ended := make(chan struct{})
	go func() {
		_ = server.Wait() // It is killed when the test's context ends.
		close(ended)
	}()
	t.Cleanup(func() { <-ended })

	url := "http://127.0.0.1:" + port + "/v1"
	for timeout := time.After(2 * time.Minute); !isReady(url); {
		select {
		case <-time.After(50 * time.Millisecond):
			continue
		case <-ended:
		case <-timeout:
		}
		output, _ := os.ReadFile(log.Name())
		t.Fatalf("llama-server did not start:\n%s", output)
	}
	return url
}

func freePort(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer listener.Close()
	_, port, err := net.SplitHostPort(listener.Addr().String())
	require.NoError(t, err)
	return port
}

func isReady(url string) bool {
	response, err := http.Get(url + "/health")
	if err != nil {
		return false
	}
	defer response.Body.Close()
	return response.StatusCode == http.StatusOK
}
