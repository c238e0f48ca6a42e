package decimal_test

import (
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/toolgen/toolgen/internal/rt/decimal"
)

func parse(t *testing.T, text string) decimal.Number {
	t.Helper()
	n, ok := decimal.Parse(text)
	require.True(t, ok, text)
	return n
}

func TestParseTakesOnlyJSON(t *testing.T) {
	for _, text := range []string{"", "-", "+1", "01", "-01", ".5", "1.", "1e", "1e+", "1e+-1", "1e-+1", "1e1.5", " 1", "1 ", "1,5", "1_0", "0x1", "NaN", "٣"} {
		_, ok := decimal.Parse(text)
		assert.False(t, ok, text)
	}
}

func TestAgreesWithMathBig(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	texts := []string{
		"0", "-0.0e5", "1", "1.0", "10e-1", "0.1", "0.3", "1e2", "1E+2", "100", "1e19", "2e19", "1e20", "1e70", "1024", "7e-30",
		"18446744073709551615", "18446744073709551616", "-18446744073709551615", "999999999999999999", "1999999999999999998",
	}
	for range 130 {
		text := []string{"", "-"}[random.IntN(2)] + strconv.FormatUint(random.Uint64()>>random.IntN(64), 10)
		if random.IntN(2) == 0 {
			text += "." + strings.Repeat("0", random.IntN(3)) + strconv.Itoa(random.IntN(100))
		}
		texts = append(texts, text+"e"+strconv.Itoa(random.IntN(13)-6))
	}
	for _, a := range texts {
		n := parse(t, a)
		x, _ := new(big.Rat).SetString(a)
		assert.Equal(t, x.Sign(), n.Sign(), a)
		assert.Equal(t, x.IsInt(), n.IsInteger(), a)
		size := new(big.Int).Abs(x.Num())
		if magnitude, ok := n.Magnitude(); assert.Equal(t, x.IsInt() && size.IsUint64(), ok, a) && ok {
			assert.Equal(t, size.Uint64(), magnitude, a)
		}
		for _, b := range texts {
			m := parse(t, b)
			y, _ := new(big.Rat).SetString(b)
			require.Equal(t, x.Cmp(y), n.Compare(m), "%s and %s", a, b)
			require.Equal(t, x.Cmp(y) == 0, n == m, "%s and %s", a, b)
			if y.Sign() > 0 && len(m.Digits) <= decimal.MaxDivisorDigits {
				require.Equal(t, new(big.Rat).Quo(x, y).IsInt(), n.MultipleOf(m), "%s by %s", a, b)
			}
		}
	}
}

func TestHugeExponents(t *testing.T) {
	huge, tiny := parse(t, "1e99999999999999999999"), parse(t, "1e-99999999999999999999")
	assert.Equal(t, 1, huge.Compare(parse(t, "9e400")))
	assert.Equal(t, -1, tiny.Compare(parse(t, "1e-400")))
	assert.Equal(t, 1, tiny.Sign())
	assert.True(t, huge.MultipleOf(parse(t, "1024")))
	assert.False(t, huge.MultipleOf(parse(t, "3")))
	_, fits := huge.Magnitude()
	assert.False(t, fits)
}
