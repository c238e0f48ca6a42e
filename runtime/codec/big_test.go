package codec_test

import (
	"math/big"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/toolgen/toolgen/runtime/codec"
)

func TestABigIntIsDecimal(t *testing.T) {
	var n big.Int
	for _, read := range []func(*codec.Reader){
		func(r *codec.Reader) { r.Text(&n, nil) },
		func(r *codec.Reader) { r.JSON(&n, func() { r.String(nil) }) },
		func(r *codec.Reader) { r.JSON(&unquoting{&n}, func() { r.String(nil) }) },
	} {
		for _, text := range []string{"0", "10", "-" + strings.Repeat("7", 9999)} {
			assert.Empty(t, problemsOf(strconv.Quote(text), read))
			assert.Equal(t, text, n.String())
		}
		for _, text := range []string{"010", "-010", "0x10", "0b1", "0o7", "1_000", "1e3", ""} {
			assert.Contains(t, problemsOf(`["`+text+`"]`, eachItem(read)), "decimal digits", text)
		}
		assert.Contains(t, problemsOf(strconv.Quote(strings.Repeat("7", 10_001)), read), "at most 10000 characters")
	}
	asNumber := func(r *codec.Reader) { r.JSON(&n, func() { r.Number(codec.TypeInteger, nil) }) }
	assert.Contains(t, problemsOf(strings.Repeat("7", 10_001), asNumber), "at most 10000 characters")
}

func TestAMapKeyThatIsABigIntIsDecimal(t *testing.T) {
	read := func(r *codec.Reader) {
		codec.Map(r, new(map[*big.Int]bool), codec.Range{}, func(k **big.Int) { r.Text(codec.New(k), nil) }, func(v *bool) { codec.Bool(r, v) })
	}
	assert.Empty(t, problemsOf(`{"10":true}`, read))
	assert.Contains(t, problemsOf(`{"010":true}`, read), "invalid key: expected an integer in decimal digits")
}

// unquoting takes its number as a JSON string.
type unquoting struct{ *big.Int }

func (u *unquoting) UnmarshalJSON(data []byte) error {
	return u.UnmarshalText([]byte(strings.Trim(string(data), `"`)))
}

// hexadecimal has a notation of its own.
type hexadecimal struct{ big.Int }

func (h *hexadecimal) MarshalText() ([]byte, error) { return []byte("0x" + h.Text(16)), nil }

// price is another.
type price struct{ big.Rat }

func (*price) UnmarshalJSON([]byte) error { return nil }

func TestATypeThatEmbedsABigNumberKeepsItsNotation(t *testing.T) {
	var h hexadecimal
	assert.Empty(t, problemsOf(`"0x10"`, func(r *codec.Reader) { r.Text(&h, nil) }))
	assert.EqualValues(t, 16, h.Int64())
	assert.Empty(t, problemsOf(`{"unit":"EUR/kg","value":12345}`, func(r *codec.Reader) { r.JSON(new(price), func() { r.Skip(codec.TypeObject) }) }))
}

func TestBigFloatsAndFractionsAreBounded(t *testing.T) {
	asRat := func(r *codec.Reader) { r.Text(new(big.Rat), nil) }
	for _, read := range []func(*codec.Reader){asRat, func(r *codec.Reader) { r.Text(new(big.Float), nil) }} {
		for _, text := range []string{"1.5", "1e10000", "-1E-00000000010", "0xe99999"} {
			assert.Empty(t, problemsOf(strconv.Quote(text), read), text)
		}
		for _, text := range []string{"1e10001", "1e-999999", "1e9_99_99", "0x1p999999", "1P99999999999999999999"} {
			assert.Contains(t, problemsOf(strconv.Quote(text), read), "exponent", text)
		}
		assert.Contains(t, problemsOf(`"0.`+strings.Repeat("7", 10_000)+`"`, read), "at most 10000 characters")
	}
	assert.Empty(t, problemsOf(`"-10/3"`, asRat))
	assert.Contains(t, problemsOf(`"1/010"`, asRat), "decimal digits")
}
