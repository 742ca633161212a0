"""Trains the adapters of Moonshine's encoder, and writes weights/moonshine-SIZE.npz.

    python -m training.recognizer CORPUS SIZE

CORPUS is a folder of 16 kHz recordings. Its corpus.tsv has the columns file, speaker, age and
words. Ours holds the training part of these two, less the speakers kept for measuring:

- speechocean762, https://github.com/jimbozhang/speechocean762
- CMU's AN4, https://github.com/cmusphinx/an4, whose rows have no age

Rooms and noises come from the folder that RAVEN_VOICES names. docs/developers/hearing.md has the
rest. A run that is stopped goes on from its last checkpoint.
"""

import argparse
import re
import time
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer
from torch.nn.utils.rnn import pad_sequence

from assistant.hearing.recognizers.moonshine_model import END, START, TOKENIZER
from assistant.models import catalogue, places
from tests.support import recordings
from training import cache
from training.recognizer.batches import Batches
from training.recognizer.corpus import cut_corpus
from training.recognizer.network import Network
from training.recognizer.synthetic import synthesize

STEPS = {"base": 1300, "tiny": 1100}
_RATE, _WARM_UP, _CHECKPOINT_EVERY = 0.002, 30, 100


def loss_of(network, tokenizer, sounds, texts):
    """Returns the mean loss. A long clip counts for more than a word, but not by its length."""
    spelled = (re.sub(r"\bi\b", "I", text.capitalize()) for text in texts)
    ids = [tokenizer.encode(text, add_special_tokens=False).ids for text in spelled]
    tokens = pad_sequence([torch.tensor([START, *each]) for each in ids], batch_first=True)
    lengths = torch.tensor([len(each) + 1 for each in ids])
    scores = network(torch.tensor(sounds), tokens, torch.arange(tokens.shape[1]) < lengths[:, None])
    following = torch.tensor([token for each in ids for token in [*each, END]])
    # Any mark may end a sentence, since the corpus has none.
    marks = [END, *map(tokenizer.token_to_id, ".!?")]
    wanted = torch.where(following[:, None] == END, torch.tensor(marks), following[:, None])
    chosen = scores.gather(1, wanted)
    right = torch.where(following == END, chosen.logsumexp(1), chosen[:, 0])
    return -(right / lengths.repeat_interleave(lengths).sqrt()).sum() / len(ids)


def train(size, batches, steps, onward):
    folder, checkpoint = places.moonshine_folder(size), cache.FOLDER / f"moonshine-{size}.pt"
    torch.manual_seed(0)
    network, tokenizer = Network(folder), Tokenizer.from_file(str(folder / TOKENIZER))
    optimizer = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.98), fused=True)
    done, losses = 0, []
    if onward:
        network.load_adapters(places.adapters(size))
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        network.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    for step, batch in enumerate(islice(batches.draw(seed=(onward, done)), steps - done), done + 1):
        optimizer.param_groups[0]["lr"] = _RATE * min(step / _WARM_UP, 1 - step / (steps + 1))
        loss = loss_of(network, tokenizer, *batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        losses.append(loss.item())
        if step % _CHECKPOINT_EVERY == 0:
            torch.save((step, network.state_dict(), optimizer.state_dict()), checkpoint)
            mean = np.mean(losses[-_CHECKPOINT_EVERY:])
            print(f"step {step}: loss {mean:.3f}, {time.process_time():.0f} s", flush=True)
    np.savez(places.adapters(size), **network.adapters())
    checkpoint.unlink(missing_ok=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("size", choices=catalogue.MOONSHINE)
    parser.add_argument("--onward", action="store_true", help="start from the present adapters")
    arguments = parser.parse_args()
    speech = cache.cached("corpus", lambda: cut_corpus(arguments.corpus))
    speech += cache.cached("synthetic", synthesize)
    batches = Batches(speech, recordings.FOLDER)
    train(arguments.size, batches, STEPS[arguments.size], arguments.onward)


if __name__ == "__main__":
    main()
