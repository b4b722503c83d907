package gym

import (
	"encoding/binary"
	"fmt"

	"github.com/pounce/pounce/env"
)

func (b *batch) texts() (message, error) {
	texts := make([]string, b.Envs)
	for i, s := range b.slots {
		if !s.begun {
			return message{}, errNotBegun
		}
		texts[i] = s.Render()
	}
	return jsonMessage(texts)
}

// pixels sends the height and the width of a frame, and then each frame as RGB.
func (b *batch) pixels() (message, error) {
	// A video needs one size for all its frames, so that is taken from a fixed start.
	view := fitView(b.game.Picture(b.game.Start(env.Rand(0))))
	size := 3 * view.Height * view.Width
	if b.Envs*size > maxReply-8 {
		return message{}, fmt.Errorf("the frames of %d environments are over the limit of %d MiB: draw at most %d", b.Envs, maxReply>>20, (maxReply-8)/size)
	}
	data := make([]byte, 0, 8+b.Envs*size)
	data = binary.NativeEndian.AppendUint32(data, uint32(view.Height))
	data = binary.NativeEndian.AppendUint32(data, uint32(view.Width))
	for _, s := range b.slots {
		if !s.begun {
			return message{}, errNotBegun
		}
		rgba := view.draw(b.game.Picture(s.State())).Pix
		for at := 0; at < len(rgba); at += 4 {
			data = append(data, rgba[at:at+3]...)
		}
	}
	return message{kind: arraysReply, body: data}, nil
}
