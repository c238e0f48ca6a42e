package format

import "strings"

const (
	maxHostname = 253 // DNS's 255 octets, less the first length byte and the root.
	maxLabel    = 63
)

// isHostname checks a host name of RFC 1123, section 2.1. It does not decode
// punycode: an "xn--" label is checked like any other.
func isHostname(s string) bool {
	if len(s) > maxHostname {
		return false
	}
	for more := true; more; {
		var label string
		if label, s, more = strings.Cut(s, "."); !isLabel(label) {
			return false
		}
	}
	return true
}

func isLabel(s string) bool {
	return s != "" && len(s) <= maxLabel && s[0] != '-' && s[len(s)-1] != '-' &&
		all(s, func(c byte) bool { return isAlnum(c) || c == '-' })
}

// isIPv4 checks IPv4address of RFC 3986, which has no leading zeros, since some
// parsers read those as octal. net/netip would allocate an error on failure.
func isIPv4(s string) bool {
	for i := range 4 {
		octet, rest, more := strings.Cut(s, ".")
		if more != (i < 3) || octet == "" || len(octet) > 3 || len(octet) > 1 && octet[0] == '0' {
			return false
		}
		if _, ok := number(octet, 0, 255); !ok {
			return false
		}
		s = rest
	}
	return true
}

// isIPv6 checks the text forms of RFC 4291, section 2.2, which have no zone.
func isIPv6(s string) bool {
	head, tail, compressed := strings.Cut(s, "::")
	if !compressed {
		n, ok := groups(s, true)
		return ok && n == 8
	}
	before, headOK := groups(head, false)
	after, tailOK := groups(tail, true)
	return headOK && tailOK && before+after < 8
}

// groups counts the 16-bit groups in part of an IPv6 address. If the part is
// the last, it may end in an IPv4 address, which counts as two.
func groups(s string, last bool) (n int, ok bool) {
	for more := s != ""; more; n++ {
		var group string
		group, s, more = strings.Cut(s, ":")
		if group == "" || len(group) > 4 || !all(group, isHex) {
			return n + 2, last && !more && isIPv4(group)
		}
	}
	return n, true
}
