package shape

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	valuedDirective = regexp.MustCompile(`(?m)^(//tool:(?:(?:min|max|exclusive|multipleOf)\w*|pattern|format)) (.+)$`)
	smallInteger    = regexp.MustCompile(`^(0|-?[1-9][0-9]{0,8})$`)
)

// WithConstants has every other keyword take its value from a constant, which must change no schema. It returns b.
func (b *Batch) WithConstants() *Batch {
	for _, path := range []string{"other/other.go", "tools/tools.go"} {
		b.Files[path] = withConstants(b.Files[path])
	}
	return b
}

func withConstants(file string) string {
	var constants strings.Builder
	n := 0
	file = valuedDirective.ReplaceAllStringFunc(file, func(line string) string {
		if n++; n%2 == 0 {
			return line
		}
		name, value, _ := strings.Cut(line, " ")
		if !smallInteger.MatchString(value) {
			value = strconv.Quote(value)
		}
		fmt.Fprintf(&constants, "\nconst Constant%d = %s\n", n, value)
		return fmt.Sprintf("%s {{Constant%d}}", name, n)
	})
	return "//tool:constants\n" + file + constants.String()
}
