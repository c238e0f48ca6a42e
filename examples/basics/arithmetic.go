package main

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longestExpression also bounds how deep the parser recurses.
const longestExpression = 10_000

func evaluate(expression string) (float64, error) {
	if len(expression) > longestExpression {
		return 0, fmt.Errorf("the expression is longer than %d bytes", longestExpression)
	}
	allowed := func(c rune) bool { return unicode.IsSpace(c) || strings.ContainsRune("0123456789.+-*/()", c) }
	if rest := strings.TrimLeftFunc(expression, allowed); rest != "" {
		c, _ := utf8.DecodeRuneInString(rest)
		return 0, fmt.Errorf("%q is not allowed; use only numbers, + - * / and brackets", c)
	}
	p := parser{rest: expression}
	value := p.sum()
	if p.peek() != 0 {
		p.expected("an operator")
	}
	if p.err == nil && (math.IsInf(value, 0) || math.IsNaN(value)) {
		p.err = errors.New("the result is too large")
	}
	return value, p.err
}

// parser evaluates as it reads. After an error it reads nothing more.
type parser struct {
	rest string
	err  error
}

func (p *parser) peek() byte {
	if p.rest = strings.TrimSpace(p.rest); p.rest == "" || p.err != nil {
		return 0
	}
	return p.rest[0]
}

func (p *parser) take(symbol byte) bool {
	if p.peek() != symbol {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *parser) expected(what string) {
	switch {
	case p.err != nil:
	case p.rest == "":
		p.err = fmt.Errorf("expected %s at the end", what)
	default:
		p.err = fmt.Errorf("expected %s at %.20q", what, p.rest)
	}
}

func (p *parser) sum() float64 {
	for value := p.product(); ; {
		switch {
		case p.take('+'):
			value += p.product()
		case p.take('-'):
			value -= p.product()
		default:
			return value
		}
	}
}

func (p *parser) product() float64 {
	for value := p.factor(); ; {
		switch {
		case p.take('*'):
			value *= p.factor()
		case p.take('/'):
			divisor := p.factor()
			if divisor == 0 && p.err == nil {
				p.err = errors.New("division by zero")
			}
			value /= divisor
		default:
			return value
		}
	}
}

func (p *parser) factor() float64 {
	switch {
	case p.take('-'):
		return 0 - p.factor() // Plain negation would turn 0 into -0.
	case p.take('+'):
		return p.factor()
	case p.take('('):
		value := p.sum()
		if !p.take(')') {
			p.expected("a closing bracket")
		}
		return value
	}
	after := strings.TrimLeft(p.rest, "0123456789.")
	value, err := strconv.ParseFloat(p.rest[:len(p.rest)-len(after)], 64)
	if err != nil {
		p.expected("a number")
	}
	p.rest = after
	return value
}
