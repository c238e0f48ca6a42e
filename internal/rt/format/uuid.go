package format

// isUUID checks the string form of RFC 4122, of any version and variant.
func isUUID(s string) bool {
	return len(s) == 36 && s[8] == '-' && s[13] == '-' && s[18] == '-' && s[23] == '-' &&
		all(s[:8], isHex) && all(s[9:13], isHex) && all(s[14:18], isHex) &&
		all(s[19:23], isHex) && all(s[24:], isHex)
}
