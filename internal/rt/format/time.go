package format

import "strings"

const minutesPerDay = 24 * 60

// isDateTime checks date-time of RFC 3339, section 5.6.
func isDateTime(s string) bool {
	return len(s) > 10 && (s[10] == 'T' || s[10] == 't') && isDate(s[:10]) && isTime(s[11:])
}

// isDate checks full-date of RFC 3339, section 5.6.
func isDate(s string) bool {
	if len(s) != 10 || s[4] != '-' || s[7] != '-' {
		return false
	}
	year, yearOK := number(s[:4], 0, 9999)
	month, monthOK := number(s[5:7], 1, 12)
	_, dayOK := number(s[8:], 1, daysIn(year, month))
	return yearOK && monthOK && dayOK
}

func daysIn(year, month int) int {
	switch month {
	case 2:
		if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
			return 29
		}
		return 28
	case 4, 6, 9, 11:
		return 30
	}
	return 31
}

// isTime checks full-time of RFC 3339, section 5.6.
func isTime(s string) bool {
	if len(s) < len("00:00:00Z") || s[5] != ':' {
		return false
	}
	local, clockOK := clock(s[:5])
	second, secondOK := number(s[6:8], 0, 60)
	zone := s[8:]
	if zone[0] == '.' {
		n := span(zone[1:], isDigit)
		if n == 0 {
			return false
		}
		zone = zone[1+n:]
	}
	east, zoneOK := offset(zone)
	if !clockOK || !secondOK || !zoneOK {
		return false
	}
	// A leap second falls only in the last minute of a UTC day.
	return second < 60 || (local-east+minutesPerDay)%minutesPerDay == minutesPerDay-1
}

// clock reads HH:MM as minutes since midnight.
func clock(s string) (minutes int, ok bool) {
	if len(s) != 5 || s[2] != ':' {
		return 0, false
	}
	hour, hourOK := number(s[:2], 0, 23)
	minute, minuteOK := number(s[3:], 0, 59)
	return hour*60 + minute, hourOK && minuteOK
}

// offset reads a zone offset as minutes east of UTC.
func offset(s string) (minutes int, ok bool) {
	if s == "" || s[0] != '+' && s[0] != '-' {
		return 0, s == "Z" || s == "z"
	}
	minutes, ok = clock(s[1:])
	if s[0] == '-' {
		minutes = -minutes
	}
	return minutes, ok
}

// isDuration checks duration of RFC 3339, appendix A, in ISO 8601's upper case.
func isDuration(s string) bool {
	s, ok := strings.CutPrefix(s, "P")
	if !ok {
		return false
	}
	date, time, hasTime := strings.Cut(s, "T")
	if !hasTime {
		return isAmounts(date, "YMD") || isAmounts(date, "W")
	}
	return (date == "" || isAmounts(date, "YMD")) && isAmounts(time, "HMS")
}

// isAmounts reports whether s is one or more whole numbers, each with a unit.
// The grammar lets the first have any of units, and lets no later one skip any.
func isAmounts(s, units string) bool {
	for last := -1; ; {
		n := span(s, isDigit)
		if n == 0 || n == len(s) {
			return false
		}
		unit := strings.IndexByte(units, s[n])
		if unit < 0 || last >= 0 && unit != last+1 {
			return false
		}
		if last, s = unit, s[n+1:]; s == "" {
			return true
		}
	}
}
