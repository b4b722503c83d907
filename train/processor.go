package train

import "sync"

// meter shares out the processor time of the process, which is all that the system counts,
// among the runs that are going on in it, in proportion to their workers.
type meter struct {
	sync.Mutex
	// read is the time that has been shared out, and unread what each run has yet to take.
	read   float64
	unread map[*run]float64
}

var processor = meter{unread: map[*run]float64{}}

// take returns a run's seconds since it last took any. The first call starts its count.
func (m *meter) take(r *run) float64 {
	m.Lock()
	defer m.Unlock()
	m.share()
	seconds := m.unread[r]
	m.unread[r] = 0
	return seconds
}

func (m *meter) stop(r *run) {
	m.Lock()
	defer m.Unlock()
	m.share()
	delete(m.unread, r)
}

func (m *meter) share() {
	spent, workers := processorTime().Seconds()-m.read, 0
	m.read += spent
	for r := range m.unread {
		workers += r.config.Workers
	}
	for r := range m.unread {
		m.unread[r] += spent * float64(r.config.Workers) / float64(workers)
	}
}

// countProcessor brings the state's processor time up to date. A run that began without that count never has one.
func (r *run) countProcessor() {
	if seconds := processor.take(r); r.CountsProcessor {
		r.ProcessorSeconds += seconds
	}
}
