package testtools

import (
	"context"
	"errors"
	"runtime"
	"strings"
)

// ErrSprung is the error of a trap.
var ErrSprung = errors.New("secret cause")

// Spring panics on "panic", ends the goroutine on "exit", and fails on "error".
func Spring(word string) error {
	switch word {
	case "panic":
		panic("secret value")
	case "exit":
		runtime.Goexit()
	case "error":
		return ErrSprung
	}
	return nil
}

// Traps reaches each kind of the application's code that decoding runs.
type Traps struct {
	// Springs in UnmarshalText.
	Text *TextTrap `json:"text"`
	// Springs in UnmarshalJSON.
	JSON *JSONTrap `json:"json"`
	// Springs in a codec's function.
	Codec *Celsius `json:"codec"`
	// Springs in Validate.
	Check string `json:"check,omitempty"`
}

// Validate springs Check.
func (t Traps) Validate() error { return Spring(t.Check) }

// TextTrap springs in its text methods.
type TextTrap struct{ Word string }

// UnmarshalText springs text.
func (t *TextTrap) UnmarshalText(text []byte) error {
	t.Word = string(text)
	return Spring(t.Word)
}

// MarshalText springs the word.
func (t TextTrap) MarshalText() ([]byte, error) { return []byte(t.Word), Spring(t.Word) }

// JSONTrap springs in its JSON methods.
type JSONTrap struct{ Raw string }

// UnmarshalJSON springs the content of a string.
func (t *JSONTrap) UnmarshalJSON(data []byte) error {
	t.Raw = string(data)
	return Spring(strings.Trim(t.Raw, `"`))
}

// MarshalJSON springs Raw.
func (t JSONTrap) MarshalJSON() ([]byte, error) { return []byte(t.Raw), Spring(t.Raw) }

// Celsius is encoded as a string, through a codec.
type Celsius struct{ Word string }

func parseCelsius(word string) (Celsius, error) { return Celsius{word}, Spring(word) }

func formatCelsius(c Celsius) string {
	_ = Spring(c.Word)
	return c.Word
}

// Trip runs the application's code on each argument that it is given.
//
//tool:name trip
func (s *Service) Trip(ctx context.Context, t Traps) error { return s.run(ctx, t) }
