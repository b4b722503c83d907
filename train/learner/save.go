package learner

import (
	"encoding/gob"

	"github.com/pounce/pounce/models"
	"github.com/pounce/pounce/models/inference"
)

// Save writes all that a learner needs to go on.
func Save(l Learner, encoder *gob.Encoder) error {
	if saver, ok := l.(Saver); ok {
		return saver.Save(encoder)
	}
	return SaveModel(l.Model(), encoder)
}

// Restore reads into a new learner what Save wrote. Stamp describes a bare model as the run does.
func Restore(l Learner, decoder *gob.Decoder, stamp func(*models.Checkpoint) *models.Checkpoint) error {
	if saver, ok := l.(Saver); ok {
		return saver.Restore(decoder)
	}
	model, err := ReadModel(decoder)
	if err != nil {
		return err
	}
	return l.Adopt(stamp(model))
}

// SaveModel writes a checkpoint's bytes as many gobs, since gob keeps each value whole in memory.
func SaveModel(model *models.Checkpoint, encoder *gob.Encoder) error {
	return model.Write(gobWriter{encoder})
}

// ReadModel reads what SaveModel wrote.
func ReadModel(decoder *gob.Decoder) (*models.Checkpoint, error) {
	return inference.Read(&gobReader{decoder: decoder})
}

type gobWriter struct{ encoder *gob.Encoder }

func (w gobWriter) Write(data []byte) (int, error) { return len(data), w.encoder.Encode(data) }

type gobReader struct {
	decoder        *gob.Decoder
	buffer, unread []byte
}

func (r *gobReader) Read(into []byte) (int, error) {
	if len(r.unread) == 0 {
		if err := r.decoder.Decode(&r.buffer); err != nil {
			return 0, err
		}
		r.unread = r.buffer
	}
	count := copy(into, r.unread)
	r.unread = r.unread[count:]
	return count, nil
}
