package format

import "strings"

// The limits of RFC 5321, section 4.5.3.1.
const (
	maxLocalPart = 64
	maxMailbox   = 254 // A path's 256 octets, less its angle brackets.
)

// isEmail checks Mailbox of RFC 5321, section 4.1.2.
func isEmail(s string) bool {
	// The last one, because a quoted local part may hold others.
	at := strings.LastIndexByte(s, '@')
	if at < 0 || at > maxLocalPart || len(s) > maxMailbox {
		return false
	}
	local, domain := s[:at], s[at+1:]
	return (isDotString(local) || isQuotedString(local)) && (isHostname(domain) || isAddressLiteral(domain))
}

func isDotString(s string) bool {
	for more := true; more; {
		var atom string
		if atom, s, more = strings.Cut(s, "."); atom == "" || !all(atom, isAtext) {
			return false
		}
	}
	return true
}

func isAtext(c byte) bool {
	return isAlnum(c) || strings.IndexByte("!#$%&'*+-/=?^_`{|}~", c) >= 0
}

func isQuotedString(s string) bool {
	if s == "" || s[0] != '"' || !all(s, func(c byte) bool { return ' ' <= c && c <= '~' }) {
		return false
	}
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case '"':
			return i == len(s)-1
		}
	}
	return false
}

// isAddressLiteral admits no tag but IPv6, the only one that is registered.
// Addresses are read as the formats ipv4 and ipv6 read them.
func isAddressLiteral(s string) bool {
	const tag = "IPv6:"
	if len(s) < 2 || s[0] != '[' || s[len(s)-1] != ']' {
		return false
	}
	s = s[1 : len(s)-1]
	if len(s) > len(tag) && strings.EqualFold(s[:len(tag)], tag) {
		return isIPv6(s[len(tag):])
	}
	return isIPv4(s)
}
