package toolcli

import (
	"bufio"
	"context"
	"io"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
	"unsafe"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/internal/testtools"
	"github.com/toolgen/toolgen/runtime/tool"
)

const asCommand = "TOOLCLI_TEST_AS_COMMAND"

// TestMain lets the test binary be the command, with real streams and signals.
func TestMain(m *testing.M) {
	if os.Getenv(asCommand) == "" {
		os.Exit(m.Run())
	}
	service := &testtools.Service{OnRun: func(ctx context.Context, args any) error {
		if args == (testtools.Job{Label: "hang"}) {
			tool.ReportProgress(ctx, 1, 2, "hanging")
			time.Sleep(time.Hour)
		}
		return nil
	}}
	Main(tool.WithPrincipal(context.Background(), "ann"), tool.NewDispatcher(testtools.NewTools(service)))
}

func process(t *testing.T, line string) (cmd *exec.Cmd, stdout *strings.Builder) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	t.Cleanup(cancel)
	cmd, stdout = exec.CommandContext(ctx, os.Args[0], strings.Fields(line)...), new(strings.Builder)
	cmd.Env, cmd.Stdout = append(os.Environ(), asCommand+"=1"), stdout
	return cmd, stdout
}

// openTerminal returns the two ends of a pseudo-terminal.
func openTerminal(t *testing.T) (person, program *os.File) {
	person, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	if err != nil {
		t.Skip("no pseudo-terminals here:", err)
	}
	t.Cleanup(func() { _ = person.Close() })
	var number uint32 // 0 unlocks it.
	for _, request := range []uintptr{syscall.TIOCSPTLCK, syscall.TIOCGPTN} {
		_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, person.Fd(), request, uintptr(unsafe.Pointer(&number)))
		require.Zero(t, errno)
	}
	program, err = os.OpenFile("/dev/pts/"+strconv.Itoa(int(number)), os.O_RDWR|syscall.O_NOCTTY, 0)
	require.NoError(t, err)
	return person, program
}

func TestApprovalAtATerminal(t *testing.T) {
	for _, c := range []struct {
		name, typed string
		redirected  bool // standard error is not the terminal
		status      int
	}{
		{name: "approved", typed: "y\n"},
		{name: "approved with standard error redirected", typed: "y\n", redirected: true},
		{name: "declined", typed: "n\n", status: statusFailed},
		{name: "end of input", typed: "\x04", status: statusFailed},
		{name: "Ctrl-C", typed: "\x03", status: statusFailed},
	} {
		t.Run(c.name, func(t *testing.T) {
			person, program := openTerminal(t)
			cmd, stdout := process(t, "call refund --cents 5")
			cmd.Stdin, cmd.SysProcAttr = program, &syscall.SysProcAttr{Setsid: true, Setctty: true}
			if !c.redirected {
				cmd.Stderr = program
			}
			require.NoError(t, cmd.Start())
			require.NoError(t, program.Close())
			question, err := bufio.NewReader(person).ReadString(']')
			require.NoError(t, err)
			assert.Equal(t, `refund {"cents":5,"currency":"eur"}`+"\r\nRun it? [y/N]", question)
			_, err = person.WriteString(c.typed)
			require.NoError(t, err)
			_ = cmd.Wait()
			assert.Equal(t, c.status, cmd.ProcessState.ExitCode())
			assert.Equal(t, c.status == statusOK, stdout.Len() > 0)
		})
	}
}

func TestNoApprovalWithoutATerminal(t *testing.T) {
	for name, stdin := range map[string]io.Reader{os.DevNull: nil, "a pipe": strings.NewReader("y\n")} {
		var stderr strings.Builder
		cmd, stdout := process(t, "call refund --cents 5")
		cmd.Stdin, cmd.Stderr = stdin, &stderr
		assert.EqualError(t, cmd.Run(), "exit status 1", name)
		assert.Empty(t, stdout.String(), name)
		assert.Contains(t, stderr.String(), "no terminal", name)
		assert.NotContains(t, stderr.String(), "Run it?", name)
	}
}

func TestASignalCancelsTheCall(t *testing.T) {
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		cmd, stdout := process(t, "call write --label hang --json")
		stderr, err := cmd.StderrPipe()
		require.NoError(t, err)
		require.NoError(t, cmd.Start())
		_, err = bufio.NewReader(stderr).ReadString('\n')
		require.NoError(t, err)
		require.NoError(t, cmd.Process.Signal(signal))
		assert.EqualError(t, cmd.Wait(), "exit status 1")
		assert.Regexp(t, `"kind":"canceled".*"may_have_taken_effect":true`, stdout.String())
	}
}
