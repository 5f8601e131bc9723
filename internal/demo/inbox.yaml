# Model-written. The newest comes first.
- {content: "Could you open an hour earlier on Saturdays?"}
- {content: "Спасибо за быструю доставку, всё пришло целым!"}
- {content: "Buy cheap followers now!!! Click the link in my bio: followers.example"}
- {content: "Honestly, the new booking form is confusing and slow. The old one was better.", isread: true, ispinned: true}
- {content: "Vocês pretendem oferecer aulas à noite?", isread: true, reply: "Sim, a partir do mês que vem, às terças e quintas."}
- {content: "You should put the prices on the front page.", isread: true, reply: "Good idea. They are there now."}
- {content: "Is there parking near the workshop?", isread: true, isarchived: true}
