package validate

// Steps returns how many the last use took.
func (s *Schema) Steps() int { return s.idle[len(s.idle)-1].spent }
