/**
 * A browser sends as the other end's description asks. This rewrites that description, so that packets have one
 * size and one rate whatever they hold: Opus at a constant bit rate, with no gaps in silence, no comfort noise
 * and no loudness in the header. Then a silence cannot be told from speech without decoding it.
 */

const OPUS = "cbr=1;usedtx=0;useinbandfec=1;stereo=0;maxaveragebitrate=24000;maxplaybackrate=16000";
const PACKET_MS = 40;
const REPLACED = /^a=(rtpmap|fmtp|rtcp-fb|ptime|maxptime):|^a=extmap:(?!.*:sdes:mid)/;

/** @param {string} sdp */
export function steady(sdp) {
  return sdp
    .split(/^(?=m=)/m)
    .map((section) => (section.startsWith("m=audio") ? steadyAudio(section) : section))
    .join("");
}

/** @param {string} section */
function steadyAudio(section) {
  const [opus, type] = section.match(/^a=rtpmap:(\d+) opus\/48000\/2/im) ?? [];
  if (!opus) throw new Error("The other end offers no Opus.");
  const [head = "", ...lines] = section.trim().split(/\r?\n/);
  return [
    [...head.split(" ").slice(0, 3), type].join(" "),
    ...lines.filter((line) => !REPLACED.test(line)),
    opus,
    `a=fmtp:${type} ${OPUS}`,
    `a=ptime:${PACKET_MS}`,
    "",
  ].join("\r\n");
}
