package tool

// semaphore has as many holders as its capacity. With a capacity of 1, it is a mutex that one can stop waiting for.
type semaphore chan struct{}

// acquire gives up, and reports false, if there is no room and giveUp is closed.
func (s semaphore) acquire(giveUp <-chan struct{}) bool {
	select {
	case s <- struct{}{}:
		return true
	default:
	}
	select {
	case s <- struct{}{}:
		return true
	case <-giveUp:
		return false
	}
}

func (s semaphore) release() { <-s }
