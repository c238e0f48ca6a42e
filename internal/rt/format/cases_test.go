package format_test

import "strings"

var (
	longestLabel = strings.Repeat("x", 63)
	longestHost  = strings.Repeat(longestLabel+".", 3) + strings.Repeat("y", 61)
	longestLocal = strings.Repeat("m", 64)
)

var cases = map[string]struct{ valid, invalid []string }{
	"date-time": {
		valid: []string{
			"2026-01-31T09:30:00Z", "2026-01-31t09:30:00z", "2024-02-29T00:00:00.000000000001+05:45",
			"2015-07-01T08:59:60+09:00",
		},
		invalid: []string{
			"2026-01-31", "2026-01-31T", "2026-01-31T09:30:00", "2026-01-31 09:30:00Z", "2026-01-31T09:30Z",
			"2026-02-29T09:30:00Z", "2026-01-31T09:30:60Z",
		},
	},
	"date": {
		valid: []string{"2026-01-31", "2000-02-29", "2028-02-29", "0000-01-01", "9999-12-31"},
		invalid: []string{
			"1900-02-29", "2027-02-29", "2026-04-31", "2026-06-31", "2026-09-31", "2026-11-31", "2026-01-32",
			"2026-00-10", "2026-13-10", "2026-10-00", "2026-1-31", "2026/01-31", "2026-01/31", "+026-01-31",
		},
	},
	"time": {
		valid: []string{
			"09:30:00Z", "00:00:00-00:00", "23:59:59.5+23:59", "23:59:60z", "05:44:60+05:45", "18:59:60.25-05:00",
		},
		invalid: []string{
			"09:30:00", "09:30:00.5", "09:30:00.Z", "09:30:00,5Z", "9:30:00Z", "09.30:00Z", "09:30.00Z",
			"24:30:00Z", "09:60:00Z", "23:59:61Z", "23:59:60+02:00", "18:59:60+05:00",
			"09:30:00+02", "09:30:00+0200", "09:30:00+24:00", "09:30:00-02:60", "09:30:00ZZ", "09:30:00 02:00",
		},
	},
	"duration": {
		valid: []string{"P3Y", "P3M", "P3W", "P3D", "PT3H", "PT90M", "PT007S", "P3Y0M9D", "P3YT9S", "P9M8DT7H6M5S"},
		invalid: []string{
			"P", "PT", "PD", "P3", "P3DT", "3D", "90s", "p3d", "P3H", "PT3D", "P3D9M", "P3D3D", "P3Y9D", "PT3H9S",
			"P3W9D", "P3WT9H", "PT3HT9M", "PT1.5H", "-P3D",
		},
	},
	"email": {
		valid: []string{
			"ada@example.com", "a.b+c@host", "!#$%&'*+-/=?^_`{|}~@example.com", `"a @ b"@example.com`,
			`"a\"b\\"@example.com`, `""@example.com`, "ada@[192.0.2.1]", "ada@[IPv6:2001:db8::1]", "ada@[ipv6:::]",
			longestLocal + "@example.com", "a@" + longestHost[1:],
		},
		invalid: []string{
			"ada", "ada@", "@host", "a@b@host", ".a@host", "a.@host", "a..b@host", "a b@host", "é@host",
			"Ada <ada@host>", `"@host`, `"a\"@host`, `"a"b"@host`, "\"a\tb\"@host", "ada@host.", "ada@a_b",
			"ada@[]", "ada@[192.0.2.1", "ada@[2001:db8::1]", "ada@[IPv6:192.0.2.1]",
			longestLocal + "m@example.com", "a@" + longestHost,
		},
	},
	"hostname": {
		valid: []string{"a", "9", "Example.COM", "a-b--c.example", "xn--bcher-kva.example", longestLabel, longestHost},
		invalid: []string{
			".", "a.", ".a", "a..b", "-a", "a-", "a.-b", "a-.b", "a_b", "a:80", "bücher.example",
			longestLabel + "x", longestHost + "y",
		},
	},
	"ipv4": {
		valid: []string{"192.0.2.1", "0.0.0.0", "203.0.113.255"},
		invalid: []string{
			"192.0.2", "192.0.2.", "192.0.2.1.", "192.0.2.1.1", "192..2.1", "192.0.2.256", "192.0.2.01",
			"192.00.2.1", "192.0.2.1000", "192.0.2.+1", "192.0.2.0/24",
		},
	},
	"ipv6": {
		valid: []string{
			"2001:db8::1", "::", "::A", "a::", "a:b:c:d:e:f:0:ffff", "a:b:c:d:e:f:0::", "::b:c:d:e:f:0:1",
			"::192.0.2.1", "a:b:c:d:e:f:192.0.2.1", "a:b:c:d:e::192.0.2.1",
		},
		invalid: []string{
			":", ":::", "a:::b", ":a::b", "a::b:", "a::b::c", "::g", "::00001", "a:b:c:d:e:f:0", "a:b:c:d:e:f:0:1:2",
			"a:b:c:d::e:f:0:1", "192.0.2.1", "192.0.2.1::", "::192.0.2.1:a", "::192.0.2.01",
			"a:b:c:d:e:f::192.0.2.1", "2001:db8::1%en0", "[::a]",
		},
	},
	"uri": {
		valid: []string{
			"https://example.com", "a:", "a+b-c.1:x", "file:///a/b", "urn:isbn:0451450523", "mailto:a@example.com",
			"https://u:p%40@example.com:8080/a:b@c//d?e=/?#f/?", "https://example.com:", "https://example.com?a@b:c",
			"https://example.com#a", "https://[2001:db8::1]:443/", "https://[v1f.a:b]", "a:%C3%a9",
		},
		invalid: []string{
			"example.com", "/a:b", "//example.com", ":a", "9a:b", "a_b:c", "a:b c", "a:%", "a:%4", "a:%4g", "a:#b#c",
			"a:?[]", "a://b@c@d", "a://b c@d", "a://b:c", "a://b:1:2", "a://[::a", "a://[::a]1", "a://[::a]:b",
			"a://[192.0.2.1]", "a://2001:db8::1", "a://[v.a]", "a://[v1.]", "a://[v1.%41]",
		},
	},
	"uuid": {
		valid: []string{"123e4567-e89b-12d3-a456-426614174000", "FFFFFFFF-ffff-FFFF-ffff-FFFFFFFFFFFF"},
		invalid: []string{
			"123e4567e89b12d3a456426614174000", "123e4567-e89b-12d3-a456-42661417400",
			"123e4567-e89b-12d3-a456-42661417400g", "123e4567-e89b-12d3-a4560426614174000",
			"123e456-7e89b-12d3-a456-426614174000", "{123e4567-e89b-12d3-a456-426614174000}",
		},
	},
}
