#!/bin/sh
# Rebuilds the embedded font subsets and their licence files from Debian's packages:
#   apt-get install fonts-inter-variable fonts-jetbrains-mono fonts-wqy-microhei python3-fonttools
set -eu
cd "$(dirname "$0")"
python=/usr/bin/python3
fonts=/usr/share/fonts/truetype
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Latin, Greek, Cyrillic, punctuation, currency, arrows, mathematics, box drawing, shapes, ticks.
western=20-7E,A0-24F,370-3FF,400-4FF,1E00-1EFF,2010-205E,20A0-20BF,2122,2190-21FF,2200-22FF,2400-2426,2500-25FF,2713,2717,FFFD

# Kerning is the only feature kept, so code shows no ligatures.
subset() {
	source=$1 target=$2
	shift 2
	$python -m fontTools.subset "$source" --output-file="$target" --layout-features=kern \
		--no-hinting --notdef-outline --name-IDs='*' "$@"
}

inter() {
	$python -m fontTools.varLib.instancer -q "$fonts/inter-vf/Inter-roman.var.ttf" "wght=$1" -o "$scratch/inter.ttf"
	subset "$scratch/inter.ttf" "$2" --unicodes=$western
}
inter 400 Inter-Regular.ttf
inter 600 Inter-SemiBold.ttf

for weight in Regular Bold; do
	subset "$fonts/jetbrains-mono/JetBrainsMono-$weight.ttf" "JetBrainsMono-$weight.ttf" --unicodes=$western
done

$python - >"$scratch/gb2312.txt" <<'PYTHON'
import sys
for row in range(0xA1, 0xF8):
    for cell in range(0xA1, 0xFF):
        sys.stdout.buffer.write(bytes([row, cell]).decode("gb2312", "ignore").encode())
PYTHON
subset "$fonts/wqy/wqy-microhei.ttc" WenQuanYiMicroHei-GB2312.ttf --font-number=0 --text-file="$scratch/gb2312.txt"

cp /usr/share/doc/fonts-inter-variable/copyright LICENSE-Inter.txt
cp /usr/share/doc/fonts-jetbrains-mono/copyright LICENSE-JetBrainsMono.txt
cp /usr/share/doc/fonts-wqy-microhei/copyright LICENSE-WenQuanYiMicroHei.txt
cp /usr/share/common-licenses/Apache-2.0 LICENSE-Apache-2.0.txt
