package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

// The clients are written by hand, so that they cost little, and the same for every server.

const (
	stdio    = "stdio"
	loopback = "HTTP"

	revision    = "2026-07-28"
	callTimeout = time.Minute
)

// caller makes one call, and returns the JSON-RPC response. It is safe for concurrent use.
type caller func(name string, arguments []byte) ([]byte, error)

var lastID atomic.Int64

func request(name string, arguments []byte) (id string, message []byte) {
	id = strconv.FormatInt(lastID.Add(1), 10)
	return id, slices.Concat([]byte(`{"jsonrpc":"2.0","id":`+id+`,"method":"tools/call","params":{"_meta":{`+
		`"io.modelcontextprotocol/protocolVersion":"`+revision+`","io.modelcontextprotocol/clientCapabilities":{}},`+
		`"name":"`+name+`","arguments":`), arguments, []byte("}}\n"))
}

// process is a contender's server, in a process of its own.
type process struct {
	call  caller
	cmd   *exec.Cmd
	stdin io.Closer
}

func start(place int, transport string) (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(self)
	cmd.Env, cmd.Stderr = append(os.Environ(), fmt.Sprintf("%s=%d %s", serverVariable, place, transport)), os.Stderr
	stdin, err1 := cmd.StdinPipe()
	stdout, err2 := cmd.StdoutPipe()
	if err := errors.Join(err1, err2); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, stdin: stdin}
	if transport == stdio {
		p.call = overPipes(stdin, stdout)
		return p, nil
	}
	url, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		p.stop()
		return nil, err
	}
	p.call = overHTTP(strings.TrimSpace(url))
	return p, nil
}

// stop ends the server, and returns the CPU time that it has used.
func (p *process) stop() time.Duration {
	p.stdin.Close()
	stuck := time.AfterFunc(callTimeout, func() { _ = p.cmd.Process.Kill() })
	defer stuck.Stop()
	_ = p.cmd.Wait() // It has reported any error of its own.
	return p.cmd.ProcessState.UserTime() + p.cmd.ProcessState.SystemTime()
}

// overPipes shares one connection among the clients, which is all that stdio has.
func overPipes(in io.Writer, out io.Reader) caller {
	var (
		writing sync.Mutex
		waiting sync.Map // of chan []byte, by ID
		ended   = make(chan struct{})
	)
	go func() {
		defer close(ended)
		for lines := bufio.NewReaderSize(out, 64<<10); ; {
			line, err := lines.ReadBytes('\n')
			if err != nil {
				return
			}
			_, rest, _ := bytes.Cut(line, []byte(`"id":`))
			id, _, _ := bytes.Cut(rest, []byte(","))
			value, _ := waiting.LoadAndDelete(string(id))
			if answer, ok := value.(chan []byte); ok {
				answer <- line
			}
		}
	}()
	return func(name string, arguments []byte) ([]byte, error) {
		id, message := request(name, arguments)
		answer := make(chan []byte, 1)
		waiting.Store(id, answer)
		writing.Lock()
		_, err := in.Write(message)
		writing.Unlock()
		if err != nil {
			return nil, err
		}
		select {
		case line := <-answer:
			return line, nil
		case <-ended:
			return nil, io.ErrUnexpectedEOF
		case <-time.After(callTimeout):
			return nil, os.ErrDeadlineExceeded
		}
	}
}

// overHTTP keeps a connection open for each client.
func overHTTP(url string) caller {
	client := &http.Client{Timeout: callTimeout, Transport: &http.Transport{MaxIdleConnsPerHost: slices.Max(clientCounts)}}
	return func(name string, arguments []byte) ([]byte, error) {
		_, message := request(name, arguments)
		post, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(message))
		if err != nil {
			return nil, err
		}
		post.Header = http.Header{
			"Content-Type": {"application/json"}, "Accept": {"application/json, text/event-stream"},
			"Mcp-Protocol-Version": {revision}, "Mcp-Method": {"tools/call"}, "Mcp-Name": {name},
		}
		response, err := client.Do(post)
		if err != nil {
			return nil, err
		}
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return body[max(0, bytes.IndexByte(body, '{')):], err // It may come as a server-sent event.
	}
}
