package toolcli

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/toolgen/toolgen/internal/rt/lists"
	"github.com/toolgen/toolgen/runtime/tool"
)

// report prints a call's result, and returns errCallFailed if that is an error.
func (c *command) report(result tool.Result) (err error) {
	switch {
	case c.json:
		err = c.printJSON(outcomeOf(result))
	case result.Err != nil:
		fmt.Fprintln(c.stderr, result.Text())
		if p := result.Pending; p != nil {
			fmt.Fprintf(c.stderr, "The approval is waiting. To give it, run: %s approve %s\n", c.program, p.ID)
		}
	case result.Content() != nil:
		err = c.printContent(result.Content())
	case result.JSON() != nil && string(result.JSON()) != `""`: // Text has a placeholder for nothing, which only a model needs.
		err = c.printLine(result.Text())
	}
	switch {
	case result.Err != nil:
		fmt.Fprint(c.stderr, result.Err.Stack)
		return errCallFailed
	case err != nil:
		return fmt.Errorf("%s ran, but its result could not be written: %w", result.Name, err)
	}
	return nil
}

func (c *command) printLine(text string) error {
	return c.print(strings.TrimSuffix(text, "\n") + "\n")
}

// printContent prints text as it is, and a link's URI. It saves each other part in a new temporary directory, and prints the path.
func (c *command) printContent(parts tool.Content) (err error) {
	dir := ""
	for i, part := range parts {
		line := part.Text
		if part.Kind == tool.PartLink {
			line = part.Name
		} else if part.Kind != tool.PartText {
			if dir == "" {
				if dir, err = os.MkdirTemp("", c.program+"-"); err != nil {
					return err
				}
			}
			line = filepath.Join(dir, fileName(i+1, part))
			if err := os.WriteFile(line, part.Data, 0o600); err != nil {
				return err
			}
		}
		if err := c.printLine(line); err != nil {
			return err
		}
	}
	return nil
}

var unsafeInName = regexp.MustCompile(`[^\pL\pN._-]+`)

// fileName never leaves its directory, whatever name the tool gave.
func fileName(position int, part tool.Part) string {
	const longest = 50 // In characters, of up to four bytes each.
	name := path.Base(part.Name)
	if part.Name == "" {
		_, subtype, _ := strings.Cut(part.MIMEType, "/")
		name = strings.TrimSuffix(string(part.Kind)+"."+subtype[:strings.IndexAny(subtype+";", "+;")], ".")
	}
	safe := []rune(unsafeInName.ReplaceAllString(name, "_"))
	return strconv.Itoa(position) + "-" + string(safe[max(0, len(safe)-longest):])
}

func (c *command) printJSON(value any) error {
	encoder := json.NewEncoder(c.stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// outcome is a [tool.Result] as --json prints it.
type outcome struct {
	Tool          string          `json:"tool"`
	Result        json.RawMessage `json:"result,omitempty"`
	Text          string          `json:"text,omitempty"`
	Content       []part          `json:"content,omitempty"`
	ClientContent []part          `json:"client_content,omitempty"`
	Error         *failure        `json:"error,omitempty"`
	Repairs       []note          `json:"repairs,omitempty"`
	Waiting       string          `json:"waiting,omitempty"` // the ID of an approval
}

type part struct {
	Kind     tool.PartKind `json:"kind"`
	Text     string        `json:"text,omitempty"`
	Name     string        `json:"name,omitempty"`
	MIMEType string        `json:"mime_type,omitempty"`
	Data     []byte        `json:"data,omitempty"`
}

type failure struct {
	Kind               tool.Kind `json:"kind"`
	Message            string    `json:"message"`
	Problems           []note    `json:"problems,omitempty"`
	MayHaveTakenEffect bool      `json:"may_have_taken_effect,omitempty"`
}

type note struct {
	Path    string `json:"path"`
	Message string `json:"message"`
}

func outcomeOf(result tool.Result) outcome {
	o := outcome{Tool: result.Name, Result: result.JSON()}
	if text := result.Text(); o.Result != nil && text != tool.JSONResult(o.Result).Text() {
		o.Text = text // Only the text says what FitResults has cut.
	}
	if result.Pending != nil {
		o.Waiting = result.Pending.ID
	}
	partOf := func(p tool.Part) part { return part{p.Kind, p.Text, p.Name, p.MIMEType, p.Data} }
	o.Content = lists.Map(result.Content(), partOf)
	o.ClientContent = lists.Map(result.ClientContent(), partOf)
	for _, repair := range result.Repairs {
		o.Repairs = append(o.Repairs, note{repair.Path, repair.Message})
	}
	if err := result.Err; err != nil {
		o.Error = &failure{Kind: err.Kind, Message: err.Message, MayHaveTakenEffect: err.MayHaveTakenEffect}
		for _, problem := range err.Problems {
			o.Error.Problems = append(o.Error.Problems, note{problem.Path, problem.Message})
		}
	}
	return o
}
