// Package format checks strings against the JSON Schema formats that toolgen
// enforces. Every check takes linear time and allocates nothing.
//
// The runtime imports this package, so it must not depend on reflect. That
// rules out net/url and net/mail, which are also laxer than the RFCs.
package format

// Format is one value of the JSON Schema keyword "format".
type Format struct {
	// Valid reports whether a string has the format.
	Valid func(string) bool
	// Expect completes "expected …" for a language model, with an example.
	Expect string
}

// Lookup returns the named format, and whether it is one that is enforced.
func Lookup(name string) (Format, bool) {
	switch name {
	case "date-time":
		return Format{isDateTime, `a date-time with a zone offset, such as "2026-01-31T09:30:00Z"`}, true
	case "date":
		return Format{isDate, `a calendar date as YYYY-MM-DD, such as "2026-01-31"`}, true
	case "time":
		return Format{isTime, `a time with seconds and a zone offset, such as "09:30:00Z"`}, true
	case "duration":
		return Format{isDuration, `an ISO 8601 duration in whole numbers with no unit skipped, such as "P1DT2H0M30S"`}, true
	case "email":
		return Format{isEmail, `an email address, such as "name@example.com"`}, true
	case "hostname":
		return Format{isHostname, `a host name, such as "www.example.com"`}, true
	case "ipv4":
		return Format{isIPv4, `an IPv4 address, such as "192.0.2.1"`}, true
	case "ipv6":
		return Format{isIPv6, `an IPv6 address, such as "2001:db8::1"`}, true
	case "uri":
		return Format{isURI, `a percent-encoded URI with a scheme, such as "https://example.com/a%20b"`}, true
	case "uuid":
		return Format{isUUID, `a UUID, such as "123e4567-e89b-12d3-a456-426614174000"`}, true
	}
	return Format{}, false
}

// Names returns the names that [Lookup] knows, in a stable order.
func Names() []string {
	return []string{"date-time", "date", "time", "duration", "email", "hostname", "ipv4", "ipv6", "uri", "uuid"}
}
