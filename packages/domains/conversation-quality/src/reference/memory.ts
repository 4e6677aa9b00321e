import { countShared, passageOf, topicsOf, wordsOf } from './words.js';

export interface Memory {
  text: string;
  topics: Set<string>;
}

const MOST_MEMORIES = 200;
const LONGEST_MEMORY = 240;
/** Two statements are the same story when this share of the shorter one's topics is in the longer one. */
const SAME_STORY = 0.6;
const CUE_WORDS = topicsOf(wordsOf('remember recall remind name earlier last ago today forget forgotten'));

/** What one user has said about their life. */
export class MemoryStore {
  readonly memories: Memory[] = [];

  /** Stores each statement about the speaker or people they know. A repeated story is merged into its memory. */
  extract(message: string): void {
    for (const { text, plain, words } of passageOf(message).sentences) {
      const topics = topicsOf(words);
      const isPersonal = /\b(?:i|my|we|our|me|us|he|she|his|her|they)\b/.test(plain);
      if (!isPersonal || topics.size < 2 || text.endsWith('?')) continue;
      const same = this.memories.find((known) => {
        const shared = countShared(topics, known.topics);
        return shared > 2 && shared >= SAME_STORY * Math.min(topics.size, known.topics.size);
      });
      const memory = { text: text.slice(0, LONGEST_MEMORY), topics };
      if (same === undefined) this.memories.push(memory);
      else if (topics.size > same.topics.size) Object.assign(same, memory);
    }
    this.memories.splice(0, this.memories.length - MOST_MEMORIES);
  }

  /** The memory that best matches the cue. Words that occur in many memories count for less. */
  retrieve(cue: string): Memory | undefined {
    const wanted = [...topicsOf(wordsOf(cue))].filter((topic) => !CUE_WORDS.has(topic));
    const rarityOf = (topic: string): number => 1 / this.memories.filter(({ topics }) => topics.has(topic)).length;
    const ranked = this.memories.map((memory) => {
      const shared = wanted.filter((topic) => memory.topics.has(topic));
      return {
        memory,
        fit: shared.length * 2 > wanted.length ? shared.reduce((sum, topic) => sum + rarityOf(topic), 0) : 0,
      };
    });
    const [best] = ranked.sort((a, b) => b.fit - a.fit);
    return best && best.fit > 0 ? best.memory : undefined;
  }
}
