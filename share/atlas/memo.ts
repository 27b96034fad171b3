/** The last few answers, by their questions. */
export class Memo<Answer> {
    private readonly answers = new Map<string, Answer>();

    constructor(private readonly most: number) {}

    has(question: unknown): boolean {
        return this.answers.has(JSON.stringify(question));
    }

    async get(question: unknown, find: () => Promise<Answer>): Promise<Answer> {
        const key = JSON.stringify(question);
        const answer = this.answers.get(key) ?? (await find());
        this.answers.delete(key);
        this.answers.set(key, answer);
        for (const oldest of [...this.answers.keys()].slice(0, -this.most))
            this.answers.delete(oldest);
        return answer;
    }
}
