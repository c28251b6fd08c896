package model

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestWithoutTakesIDsInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	someIDs := func() []DropletID {
		ids := make([]DropletID, random.IntN(8))
		for i := range ids {
			ids[i] = DropletID(random.IntN(6))
		}
		return ids
	}
	for range 2000 {
		ids, others := someIDs(), Sorted(someIDs())
		want := slices.DeleteFunc(slices.Clone(ids), func(id DropletID) bool { return slices.Contains(others, id) })
		if got := Without(ids, others); !slices.Equal(got, want) {
			t.Fatalf("%v without %v is %v, want %v", ids, others, got, want)
		}
	}
}
