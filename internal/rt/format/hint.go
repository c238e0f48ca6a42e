package format

import (
	"strconv"
	"time"
)

// Hint names the mistake in a value that lacks the named format, where an example of the format would not show it. It may be empty.
func Hint(name, value string) string {
	const dateBytes = len("2026-01-31")
	switch {
	case name == "time":
		return timeHint(value)
	case name != "date" && name != "date-time" || len(value) < dateBytes:
		return ""
	case !isDate(value[:dateBytes]):
		return dayHint(value[:dateBytes])
	case name == "date-time" && len(value) > dateBytes:
		return timeHint(value[dateBytes+1:])
	}
	return ""
}

func dayHint(date string) string {
	if _, isDay := number(date[8:], 29, 31); !isDay || !isDate(date[:8]+"01") {
		return ""
	}
	year, _ := number(date[:4], 0, 9999)
	month, _ := number(date[5:7], 1, 12)
	return "there is no such day, since " + time.Month(month).String() + " " + date[:4] + " has " + strconv.Itoa(daysIn(year, month)) + " days"
}

func timeHint(s string) string {
	const clockBytes = len("09:30")
	if len(s) < clockBytes || isTime(s) {
		return ""
	}
	withSeconds, minutes := s[:clockBytes]+":00"+s[clockBytes:], len(s)-len("00")
	switch {
	case isTime(withSeconds):
		return "add the seconds"
	case isTime(withSeconds + "Z"):
		return "add the seconds and the zone offset"
	case isTime(s[:minutes]+":"+s[minutes:]) || isTime(s+":00"):
		return "write the offset as +HH:MM"
	}
	return ""
}
