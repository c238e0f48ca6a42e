package pattern

import "regexp/syntax"

// repetition returns how often re repeats its operand, or once if it is not a repetition. No limit is -1.
func repetition(re *syntax.Regexp) (least, most int, repeats bool) {
	switch re.Op {
	case syntax.OpStar:
		return 0, -1, true
	case syntax.OpPlus:
		return 1, -1, true
	case syntax.OpQuest:
		return 0, 1, true
	case syntax.OpRepeat:
		return re.Min, re.Max, true
	}
	return 1, 1, false
}

// fitLength puts the lengths into the count of the one term that can vary, if what that repeats has one length.
func fitLength(terms []*syntax.Regexp, minLength, maxLength int) {
	const mostCount = 1000 // Go's regexp, and so most Go validators, take no more.
	fixed, varying := 0, -1
	for i, term := range terms {
		if n, ok := fixedLength(term); ok {
			fixed += n
		} else if varying >= 0 {
			return
		} else {
			varying = i
		}
	}
	if varying < 0 {
		return
	}
	least, most, repeats := repetition(terms[varying])
	if !repeats {
		return
	}
	sub := terms[varying].Sub[0]
	step, ok := fixedLength(sub)
	if !ok || step == 0 {
		return
	}
	if needed := (minLength-fixed-1)/step + 1; minLength > fixed && needed <= mostCount/step {
		least = max(least, needed)
	}
	if room := (maxLength - fixed) / step; maxLength >= fixed && room*step <= mostCount && (most < 0 || room < most) {
		most = room
	}
	if most < 0 || least <= most {
		terms[varying] = &syntax.Regexp{Op: syntax.OpRepeat, Min: least, Max: most, Sub: []*syntax.Regexp{sub}}
	}
}

// fixedLength returns the length of every match of re, if they have just one.
func fixedLength(re *syntax.Regexp) (int, bool) {
	least, most := lengths(re)
	return least, least == most
}

// lengths returns the shortest and the longest match of re. No limit is -1.
func lengths(re *syntax.Regexp) (least, most int) {
	if _, isSet := charsetOf(re); isSet {
		return 1, 1
	}
	if re.Op == syntax.OpLiteral {
		return len(re.Rune), len(re.Rune)
	}
	unlimited := false
	for i, sub := range re.Sub {
		lo, hi := lengths(sub)
		unlimited = unlimited || hi < 0
		if re.Op == syntax.OpAlternate && i > 0 {
			least, most = min(least, lo), max(most, hi)
		} else {
			least, most = least+lo, most+hi
		}
	}
	if lo, hi, repeats := repetition(re); repeats {
		least, most, unlimited = least*lo, most*hi, unlimited || hi < 0
	}
	if unlimited {
		most = -1
	}
	return least, most
}
