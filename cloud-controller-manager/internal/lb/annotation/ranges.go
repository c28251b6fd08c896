package annotation

import "fmt"

// numberRange is what DigitalOcean documents for a number. Both ends are included.
type numberRange struct{ least, most int }

func (r numberRange) String() string { return fmt.Sprintf("%d to %d", r.least, r.most) }

// OutOfRange returns a problem for each stated number that is outside DigitalOcean's documented range.
// They are not among the Problems: DigitalOcean may widen a range, so the controller lets the API decide.
func (s Settings) OutOfRange() Problems {
	var problems Problems
	for _, info := range catalogue {
		number, isNumber := s.values[info.Key].parsed.(int)
		if !isNumber || info.accepts == nil || s.Inherited(info.Key) {
			continue
		}
		if number < info.accepts.least || number > info.accepts.most {
			detail := fmt.Sprintf("is outside the range that DigitalOcean documents; use %s", info.accepts)
			problems = append(problems, s.Problem(Ineffective, info.Key, detail))
		}
	}
	return problems
}
