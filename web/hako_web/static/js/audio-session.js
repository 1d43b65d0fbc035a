/**
 * The one owner of Safari's audio session. `playback` lets sound past an iPhone's ring switch, but refuses the
 * microphone, and ends one that is open.
 */

let microphones = 0;

/** To call before making a sound. */
export function claimSpeaker() {
  const { audioSession } = /** @type {{audioSession?: {type: string}}} */ (navigator);
  const type = microphones > 0 ? "play-and-record" : "playback";
  if (audioSession && audioSession.type !== type) audioSession.type = type;
}

/**
 * Rejects as `getUserMedia` does.
 *
 * @param {MediaTrackConstraints} audio
 * @returns {Promise<{stream: MediaStream, release: () => void}>} `release` is to be called once.
 */
export async function openMicrophone(audio) {
  const count = (/** @type {number} */ change) => {
    microphones += change;
    claimSpeaker();
  };
  count(1);
  try {
    const stream = await navigator.mediaDevices.getUserMedia({ audio });
    const release = () => {
      for (const track of stream.getTracks()) track.stop();
      count(-1);
    };
    return { stream, release };
  } catch (error) {
    count(-1);
    throw error;
  }
}
