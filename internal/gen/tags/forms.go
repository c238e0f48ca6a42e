package tags

import (
	"maps"
	"slices"
	"time"
	"unicode/utf8"
)

// Where a format admits more than the validator's rule, a pattern takes the rest away.
const (
	emailDomain = `\.[A-Za-z](?:[A-Za-z0-9-]*[A-Za-z])?$`
	unquoted    = `^[^"].*`
	authority   = `(?:[^/?#]*@)?(?:[^/?#@%\[]+|\[[^vV][^/?#]*)(?:[/?#]|$)`

	versionNum = `(?:0|[1-9][0-9]*)`
	preRelease = `(?:` + versionNum + `|[0-9]*[A-Za-z-][0-9A-Za-z-]*)`
	hourMinute = `(?:[01][0-9]|2[0-3]):[0-5][0-9]`
)

func asciiClass(class string) form { return form{class: class, ascii: true, nonEmpty: true} }

func hexDigits(count string) form { return form{whole: `^[0-9a-f]{` + count + `}$`} }

func uuidWith(expr string) form { return form{format: "uuid", whole: expr} }

func base64With(alphabet string) form {
	return form{whole: `^(?:` + alphabet + `{4})*` + alphabet + `{2}(?:==|` + alphabet + `=|` + alphabet + `{2})$`}
}

// forms are the rules for strings that take no value.
var forms = map[string]form{
	"alpha":           asciiClass(`[A-Za-z]`),
	"alphaspace":      asciiClass(`[A-Za-z ]`),
	"alphanum":        asciiClass(`[A-Za-z0-9]`),
	"alphanumspace":   asciiClass(`[A-Za-z0-9 ]`),
	"number":          asciiClass(`[0-9]`),
	"ascii":           {class: `[\x00-\x7f]`, ascii: true},
	"printascii":      {class: `[ -~]`, ascii: true},
	"alphaunicode":    {class: `\p{L}`, nonEmpty: true},
	"alphanumunicode": {class: `[\p{L}\p{N}]`, nonEmpty: true},
	// Roman numerals, circled letters and one combining mark have a case too.
	"lowercase": {class: `[^\p{Lu}\p{Lt}Ⅰ-ⅯⒶ-Ⓩ]`, nonEmpty: true},
	"uppercase": {class: `[^\p{Ll}\p{Lt}ⅰ-ⅿⓐ-ⓩ` + "\u0345]", nonEmpty: true},

	"numeric":      {whole: `^[+-]?[0-9]+(?:\.[0-9]+)?$`},
	"hexadecimal":  {whole: `^(?:0[xX])?[0-9A-Fa-f]+$`},
	"hexcolor":     {whole: `^#(?:[0-9A-Fa-f]{3,4}|[0-9A-Fa-f]{6}|[0-9A-Fa-f]{8})$`},
	"e164":         {whole: `^\+?[1-9][0-9]{7,14}$`},
	"base64":       base64With(`[A-Za-z0-9+/]`),
	"base64url":    base64With(`[A-Za-z0-9_-]`),
	"base64rawurl": {whole: `^(?:[A-Za-z0-9_-]{4})*[A-Za-z0-9_-]{2,4}$`},
	"jwt":          {whole: `^(?:[A-Za-z0-9_-]+\.){2}[A-Za-z0-9_-]*$`},
	"ulid":         {whole: `^[0-7][0-9A-HJKMNP-TV-Za-hjkmnp-tv-z]{25}$`},
	"semver": {whole: `^` + versionNum + `(?:\.` + versionNum + `){2}(?:-` + preRelease + `(?:\.` + preRelease + `)*)?` +
		`(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?$`},
	"mongodb": hexDigits("24"),
	"md5":     hexDigits("32"),
	"sha256":  hexDigits("64"),
	"sha384":  hexDigits("96"),
	"sha512":  hexDigits("128"),

	"uuid":          uuidWith(""),
	"uuid_rfc4122":  uuidWith(""),
	"uuid3":         uuidWith(`^[0-9a-f-]{14}3[0-9a-f-]+$`),
	"uuid4":         uuidWith(`^[0-9a-f-]{14}4[0-9a-f-]{4}[89ab][0-9a-f-]+$`),
	"uuid5":         uuidWith(`^[0-9a-f-]{14}5[0-9a-f-]{4}[89ab][0-9a-f-]+$`),
	"uuid7":         uuidWith(`^[0-9a-f-]{14}7[0-9a-f-]{4}[89ab][0-9a-f-]+$`),
	"uuid4_rfc4122": uuidWith(`^.{14}4.{4}[89abAB]`),

	"email": {format: "email", whole: unquoted + emailDomain},
	"ipv4":  {format: "ipv4"},
	// To the validator, ::ffff:192.0.2.1 is an IPv4 address.
	"ipv6":             {format: "ipv6", whole: `^(?:[fF]|[0:]*(?:$|[^0:fF]|[fF]{1,3}(?:$|[^fF])))`},
	"hostname_rfc1123": {format: "hostname"},
	"hostname":         {format: "hostname", whole: `^[A-Za-z]`},
	"fqdn":             {format: "hostname", whole: `\.[A-Za-z][^.]*$`},
	"uri":              {format: "uri", whole: `^[^:]+:(?://` + authority + `|/?(?:[^/]|$)|///)`},
	// A file URL needs a path, and any other needs a host or an opaque part.
	"url":       {format: "uri", whole: `^(?:(?:[^fF]|.[^iI:])[^:]*:(?://` + authority + `|[^/?#])|file:///[^?#])`},
	"http_url":  {format: "uri", whole: `^https?://` + authority},
	"https_url": {format: "uri", whole: `^https://` + authority},
}

// layouts are the values of datetime that can be stated.
var layouts = map[string]form{
	time.DateOnly:    {format: "date"},
	time.RFC3339:     {format: "date-time", whole: `T..:..:[0-5][^z]*$`}, // Go takes no leap second, and no small t or z.
	time.RFC3339Nano: {format: "date-time", whole: `T..:..:[0-5][^z]*$`},
	time.TimeOnly:    {whole: `^` + hourMinute + `:[0-5][0-9]$`},
	"15:04":          {whole: `^` + hourMinute + `$`},
	"2006-01":        {whole: `^[0-9]{4}-(?:0[1-9]|1[0-2])$`},
}

// formsWithValue are the rules for strings that take a value, which is not empty.
var formsWithValue = map[string]func(param string) (form, bool){
	"startswith":   func(param string) (form, bool) { return form{prefix: param}, true },
	"endswith":     func(param string) (form, bool) { return form{suffix: param}, true },
	"contains":     func(param string) (form, bool) { return form{inside: param}, true },
	"containsany":  func(param string) (form, bool) { return form{inside: param, anyOf: true}, true },
	"containsrune": func(param string) (form, bool) { return form{inside: firstRune(param)}, true },
	"excludesall":  func(param string) (form, bool) { return noneOf(param), true },
	"excludesrune": func(param string) (form, bool) { return noneOf(firstRune(param)), true },
	"excludes":     func(param string) (form, bool) { return noneOf(param), param == firstRune(param) },
	"datetime": func(param string) (form, bool) {
		f, ok := layouts[param]
		return f, ok
	},
}

func noneOf(characters string) form { return form{class: "[^" + classOf(characters) + "]"} }

func firstRune(text string) string {
	_, n := utf8.DecodeRuneInString(text)
	return text[:n]
}

func formOf(c check) (f form, ok bool) {
	if build := formsWithValue[c.name]; build != nil && c.param != "" {
		return build(c.param)
	}
	f, ok = forms[c.name]
	return f, ok
}

// Rules returns the names of the validator's rules that are read, each datetime with its layout.
func Rules() []string {
	names := []string{"required", "omitempty", "omitnil", "omitzero", "dive", "keys", "structonly", "nostructlevel", "-", "eq", "ne", "oneof", "noneof", "unique", "boolean"}
	for layout := range layouts {
		names = append(names, "datetime="+layout)
	}
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(comparisons)), maps.Keys(numberRanges))
	names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(forms)), maps.Keys(formsWithValue))
	slices.Sort(names)
	return names
}
