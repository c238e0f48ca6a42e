package codec_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/runtime/codec"
)

// edges lie on and beside the places where the fast paths give way to exact arithmetic.
var edges = []string{
	"0", "-0", "1", "-1", "0.1", "0.3", "0.5", "-0.5", "1.5", "-1.5", "2", "-2", "3", "5.0", "1e2", "100", "0.99999999999999999999",
	"127", "128", "-128", "-129", "999999999999999", "1000000000000000", "4503599627370496", "-4503599627370497", "9007199254740993",
	"9223372036854775807", "9223372036854775808", "-9223372036854775808", "-9223372036854775809", "18446744073709551615", "1e30", "-1e30",
}

func rat(text string) *big.Rat {
	n, _ := new(big.Rat).SetString(text)
	return n
}

func TestNumberRulesAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	sometimes := func(from ...string) string {
		if random.IntN(3) > 0 {
			return ""
		}
		return from[random.IntN(len(from))]
	}
	for range 500 {
		rules := &codec.NumberRules{
			Minimum: sometimes(edges...), ExclusiveMinimum: sometimes(edges...),
			Maximum: sometimes(edges...), ExclusiveMaximum: sometimes(edges...), MultipleOf: sometimes("0.1", "2", "1.5"),
		}
		for _, text := range edges {
			n := rat(text)
			valid := (rules.Minimum == "" || n.Cmp(rat(rules.Minimum)) >= 0) &&
				(rules.Maximum == "" || n.Cmp(rat(rules.Maximum)) <= 0) &&
				(rules.ExclusiveMinimum == "" || n.Cmp(rat(rules.ExclusiveMinimum)) > 0) &&
				(rules.ExclusiveMaximum == "" || n.Cmp(rat(rules.ExclusiveMaximum)) < 0) &&
				(rules.MultipleOf == "" || new(big.Rat).Quo(n, rat(rules.MultipleOf)).IsInt())
			check := func(want bool, read func(*codec.Reader)) bool {
				require.Equal(t, want, problemsOf(text, read) == "", "%s under %+v", text, rules)
				return want
			}
			var (
				narrow   int8
				signed   int64
				unsigned uint64
				float    float64
				written  string
			)
			whole := valid && n.IsInt() && n.Num().IsInt64()
			if check(whole, func(r *codec.Reader) { codec.Int(r, &signed, rules) }) {
				require.Equal(t, n.Num().Int64(), signed)
			}
			check(whole && signed >= math.MinInt8 && signed <= math.MaxInt8, func(r *codec.Reader) { codec.Int(r, &narrow, rules) })
			if check(valid && n.IsInt() && n.Num().IsUint64(), func(r *codec.Reader) { codec.Int(r, &unsigned, rules) }) {
				require.Equal(t, n.Num().Uint64(), unsigned)
			}
			if check(valid, func(r *codec.Reader) { codec.NumberText(r, &written, rules) }) {
				require.Equal(t, text, written)
			}
			// A tool must never see a float that is on an exclusive bound.
			rounded, _ := strconv.ParseFloat(text, 64)
			for _, bound := range []string{rules.ExclusiveMinimum, rules.ExclusiveMaximum} {
				limit, err := strconv.ParseFloat(bound, 64)
				valid = valid && (err != nil || rounded != limit)
			}
			if check(valid, func(r *codec.Reader) { codec.Float(r, &float, rules) }) {
				require.Equal(t, math.Float64bits(rounded), math.Float64bits(float))
			}
		}
	}
}

func TestNumberEnum(t *testing.T) {
	var n int
	read := func(r *codec.Reader) { codec.Int(r, &n, &codec.NumberRules{Enum: []string{"1", "20"}}) }
	assert.Empty(t, problemsOf("2e1", read))
	assert.Equal(t, 20, n)
	assert.Equal(t, "expected one of 1, 20, got 2", problemsOf("2", read))
}

func TestFloat32(t *testing.T) {
	var f float32
	read := func(r *codec.Reader) { codec.Float(r, &f, &codec.NumberRules{ExclusiveMinimum: "0"}) }
	assert.Empty(t, problemsOf("0.1", read))
	assert.Equal(t, float32(0.1), f)
	assert.Contains(t, problemsOf("1e39", read), "magnitude")
	assert.Contains(t, problemsOf("1e-60", read), "above 0")
}
