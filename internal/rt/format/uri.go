package format

import "strings"

// isURI checks URI of RFC 3986, section 3, which is never a relative reference.
func isURI(s string) bool {
	scheme, s, ok := strings.Cut(s, ":")
	if !ok || !isScheme(scheme) {
		return false
	}
	s, fragment, _ := strings.Cut(s, "#")
	if rest, ok := strings.CutPrefix(s, "//"); ok {
		n := span(rest, func(c byte) bool { return c != '/' && c != '?' })
		if !isAuthority(rest[:n]) {
			return false
		}
		s = rest[n:]
	}
	// The path and the query need no splitting: they differ only in "?".
	return isEncoded(s, "/:@?") && isEncoded(fragment, "/:@?")
}

func isScheme(s string) bool {
	return s != "" && isLetter(s[0]) &&
		all(s, func(c byte) bool { return isAlnum(c) || c == '+' || c == '-' || c == '.' })
}

func isAuthority(s string) bool {
	if userinfo, rest, ok := strings.Cut(s, "@"); ok {
		if !isEncoded(userinfo, ":") {
			return false
		}
		s = rest
	}
	if rest, ok := strings.CutPrefix(s, "["); ok {
		ip, port, closed := strings.Cut(rest, "]")
		return closed && (isIPv6(ip) || isIPFuture(ip)) &&
			(port == "" || port[0] == ':' && all(port[1:], isDigit))
	}
	// An IPv4 address needs no case of its own: each is also a reg-name.
	host, port, _ := strings.Cut(s, ":")
	return isEncoded(host, "") && all(port, isDigit)
}

func isIPFuture(s string) bool {
	version, address, _ := strings.Cut(s, ".")
	return len(version) > 1 && (version[0] == 'v' || version[0] == 'V') && all(version[1:], isHex) &&
		address != "" && all(address, func(c byte) bool { return isPlain(c) || c == ':' })
}

// isEncoded reports whether s holds only plain bytes, the delimiters in extra
// and whole percent escapes.
func isEncoded(s, extra string) bool {
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case isPlain(c):
		case c == '%' && i+2 < len(s) && isHex(s[i+1]) && isHex(s[i+2]):
			i += 2
		case strings.IndexByte(extra, c) < 0:
			return false
		}
	}
	return true
}

// isPlain reports whether c is in unreserved or sub-delims.
func isPlain(c byte) bool {
	return isAlnum(c) || strings.IndexByte("-._~!$&'()*+,;=", c) >= 0
}
