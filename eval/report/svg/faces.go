package svg

// faceSize is the width in which the faces are drawn. Their fur takes the colour of their owner.
const faceSize = 100

const catFace = `<path d="M-39-47L-14-28Q0-32 14-28L39-47Q46-24 41-7Q48 8 41 21Q30 41 0 41Q-30 41-41 21Q-48 8-41-7Q-46-24-39-47Z"/>` +
	`<path d="M-34-35L-21-24L-34-15ZM34-35L21-24L34-15Z" fill="#ffd9d0"/>` +
	`<path d="M0-27V-15M-9-26L-7-17M9-26L7-17" stroke="#000" stroke-opacity=".22" stroke-width="4"/>` +
	`<ellipse cy="24" rx="19" ry="14" fill="#fff" fill-opacity=".85"/>` +
	`<g fill="#fff"><ellipse cx="-18" cy="1" rx="10" ry="9"/><ellipse cx="18" cy="1" rx="10" ry="9"/></g>` +
	`<g fill="#22272e"><ellipse cx="-17" cy="1" rx="4.5" ry="8"/><ellipse cx="17" cy="1" rx="4.5" ry="8"/></g>` +
	`<path d="M-6 14H6L0 21Z" fill="#d6516b" stroke="#d6516b" stroke-width="2"/>` +
	`<path d="M-10 28Q-3 32 0 22Q3 32 10 28M-24 19L-50 14M-24 25L-49 29M24 19L50 14M24 25L49 29" fill="none" stroke="#4a3526" stroke-width="2.2"/>`

const mouseFace = `<circle cx="-27" cy="-23" r="22"/><circle cx="27" cy="-23" r="22"/>` +
	`<g fill="#ffd9d0"><circle cx="-28" cy="-24" r="14"/><circle cx="28" cy="-24" r="14"/></g>` +
	`<path d="M0-22C22-22 32-8 30 6C28 20 10 42 0 42C-10 42-28 20-30 6C-32-8-22-22 0-22Z"/>` +
	`<g fill="#fff"><circle cx="-12" cy="6" r="7.5"/><circle cx="12" cy="6" r="7.5"/></g>` +
	`<g fill="#22272e"><circle cx="-11" cy="7" r="4.5"/><circle cx="11" cy="7" r="4.5"/></g>` +
	`<path d="M-12 30L-40 25M-11 34L-37 40M12 30L40 25M11 34L37 40" stroke="#39414b" stroke-width="2.2"/>` +
	`<circle cy="37" r="7" fill="#f58ca0"/>`
