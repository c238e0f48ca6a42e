package validator_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"time"
)

// field is the one field, V, of a tool's arguments.
type field struct {
	goType reflect.Type
	rules  string
}

func (f field) String() string { return f.goType.String() + " " + f.rules }

func (f field) arguments() reflect.Type {
	return reflect.StructOf([]reflect.StructField{{Name: "V", Type: f.goType, Tag: reflect.StructTag(`validate:"` + f.rules + `"`)}})
}

func of[T any](rules ...string) (fields []field) {
	for _, each := range rules {
		fields = append(fields, field{reflect.TypeFor[T](), each})
	}
	return fields
}

type (
	adult = struct {
		Age int `validate:"gte=18"`
	}
	lenient = struct {
		Age int `validate:"lte=18"`
	}
	family = struct{ Head adult }
)

var (
	sizes = strings.Fields("len=2 min=2 max=2 gt=1 gte=2 lt=3 lte=2 min=1 max=0x3")
	texts = append(strings.Fields(`required eq=ab ne= boolean alpha alphaspace alphanum alphanumspace number ascii printascii
		alphaunicode alphanumunicode lowercase uppercase numeric hexadecimal hexcolor e164 base64 base64url base64rawurl jwt ulid semver
		mongodb md5 sha256 sha384 sha512 uuid uuid_rfc4122 uuid3 uuid4 uuid5 uuid7 uuid4_rfc4122 email ipv4 ipv6 hostname
		hostname_rfc1123 fqdn uri url http_url https_url startswith=a startswith=a. endswith=b endswith=a contains=b contains=0x2C
		containsany=^-] containsany=0x7Cb containsrune=éa excludesall=a-c excludesrune=b excludes=a
		datetime=2006-01-02 datetime=15:04 datetime=15:04:05 datetime=2006-01 alpha|number eq=a|eq=b eq=1|alpha len=0|alpha`),
		"datetime="+time.RFC3339, "datetime="+time.RFC3339Nano, "oneof=a ab 'a b' 1", "oneof=a ''")
	numbers = append(strings.Fields("len=2 eq=2 min=2 max=2 gt=0 gte=0 lt=3 lte=0 min=0x10 port latitude longitude eq=1|eq=3 eq=0|gt=2"), "oneof=1 02 3")
	omits   = []string{"omitempty", "omitnil", "omitzero"}
)

// stated are the fields whose rules a schema holds in full.
var stated = slices.Concat(
	of[string](slices.Concat(sizes, texts)...),
	of[string]("omitempty,min=3", "omitempty,email", "omitempty,oneof=a b", "omitnil,min=3", "omitzero,alpha", "min=1,omitempty,min=3",
		"required,omitempty,min=3", "len=0|email", "oneof=a b ab,ne=a", "oneof=a b ab,noneof=a b", "oneof=a 1 ab,alpha,max=1",
		"alphanum,lowercase", "lowercase,excludesall=ab", "alphanum,startswith=a,endswith=b", "startswith=ab,endswith=ba", "alpha,contains=b",
		"ascii,containsany=1a", "email,endswith=@example.com", "url,startswith=https://", "url,startswith=https://example.com/", "required,email"),
	of[*string]("required", "min=2", "omitempty,min=2", "omitnil,min=2", "omitzero,min=2", "required,max=2", "len=0|email"),
	of[int](numbers...),
	of[int]("required,gte=0", "required,lte=0", "omitempty,gte=18", "omitempty,oneof=1 2", "omitempty,lt=0", "min=1,ne=1,ne=2", "min=1,max=3,noneof=3 5",
		"oneof=1 2 3,gt=1", "numeric,min=1"),
	of[uint8]("required", "max=100", "gt=2,lt=300", "ne=255"),
	of[*int]("required", "gt=0", "omitempty,gt=0", "omitzero,gt=2"),
	of[float64]("gt=0", "gte=0.5,lt=2.5", "eq=0.5", "required,gte=0", "omitempty,min=1e1", "latitude"),
	of[float32]("gt=0.1", "lte=0.1"),
	of[*bool]("required"),
	of[time.Time]("required"),
	of[*time.Duration]("required"),
	of[[]string](append(sizes, "required", "eq=1", "ne=0", "unique", "omitempty,min=2", "omitnil,min=1", "omitzero,min=1,max=2", "dive,required",
		"max=2,dive,min=2", "dive,omitempty,min=2", "required,unique,dive,oneof=a b")...),
	of[*[]int]("dive,gt=0", "omitempty,min=1"),
	of[[]*int]("unique", "dive,required,gt=0"),
	of[[2]int]("unique", "len=2,dive,gt=0"),
	of[[][]int]("max=2,dive,min=1,dive,gt=0", "dive,dive,lt=2"),
	of[map[string]int](append(sizes, "required", "dive,gt=0", "dive,keys,alpha,endkeys", "dive,keys,min=2,endkeys,gt=0", "dive,keys,omitempty,min=2,endkeys")...),
	of[map[string][]string]("dive,keys,oneof=a b,endkeys,min=1,dive,alpha"),
	of[adult]("", "required"), of[family](""), of[*adult]("", "required"),
	of[[]adult]("dive"), of[[1]adult]("dive"), of[[]*family]("dive,required"), of[map[string]adult]("dive", "dive,keys,alpha,endkeys"),
)

// unchecked are those that the validator takes as they come, though their types have rules elsewhere.
var unchecked = slices.Concat(
	of[adult]("-", "structonly", "nostructlevel"), of[family]("-"), of[[]adult]("-", "dive,structonly"), of[string]("-", "omitempty"),
)

// unstated are those that must be warned of.
var unstated = slices.Concat(
	of[string]("ne=a", "noneof=a b", "excludes=ab", "email|url", "ip", "json", "credit_card", "numeric,startswith=1", "contains=a,contains=b",
		"email,lowercase", "email,uuid", "datetime=Jan", "nefield=V", "required_with=V", "isdefault", "oneofci=a B", "min=1|max=0x2,len=1|len=3"),
	of[int]("required", "ne=2", "lt=0|gt=2"),
	of[bool]("required", "eq=true"),
	of[time.Duration]("min=1s", "required"),
	of[time.Time]("gt"),
	of[[]byte]("max=2"),
	of[[]int]("ne=1"),
	of[[2]int]("required"),
	of[[]lenient]("unique,dive", ""),
	of[map[string]int]("unique"),
	of[map[int]int]("dive,keys,gt=0,endkeys"),
	of[any]("required"),
	of[[]any]("dive,required"),
)

// stricter are the rules that refuse some values which the validator takes. docs/reference/tags.md lists them.
var stricter = strings.Fields(`email uri url http_url https_url ipv4 ipv6 hostname hostname_rfc1123 fqdn datetime lowercase uppercase`)

func (f field) names() (names []string) {
	for _, rule := range strings.FieldsFunc(f.rules, func(c rune) bool { return c == ',' || c == '|' }) {
		name, _, _ := strings.Cut(rule, "=")
		names = append(names, name, rule)
	}
	return names
}

func (f field) isStricter() bool {
	return slices.ContainsFunc(f.names(), func(name string) bool { return slices.Contains(stricter, name) }) ||
		f.goType == reflect.TypeFor[time.Time]()
}

// mixed returns a field with several rules, in an order that nobody would choose.
func mixed(random *rand.Rand) field {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	chain := func(from []string) string {
		rules := []string{pick(from), pick(from), pick(append(slices.Clone(omits), "required", pick(from)))}
		random.Shuffle(len(rules), reflect.Swapper(rules))
		return strings.Join(rules, ",")
	}
	combinable := slices.DeleteFunc(slices.Concat(sizes, texts), func(rule string) bool {
		return random.IntN(4) > 0 && !strings.Contains(rule, "alpha") && !strings.Contains(rule, "=") || strings.HasPrefix(rule, "datetime")
	})
	choices := slices.Concat(
		of[string](chain(combinable), chain(combinable), chain(combinable)), of[*string](chain(combinable)),
		of[int](chain(append(numbers, "ne=2", "ne=1"))), of[*int16](chain(numbers[:9])), of[float64](chain(numbers[:8])),
		of[map[string]int](pick(sizes)+",dive,keys,"+chain(combinable)+",endkeys,"+chain(numbers)),
	)
	return choices[random.IntN(len(choices))]
}
