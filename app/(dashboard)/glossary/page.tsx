import { guardPage } from "@/app/_guards/page";
import { explainErrors } from "@/components/ui/explain-errors";
import { PageHeader } from "@/components/ui/page-header";
import { Panel, PanelGrid } from "@/components/ui/panel";
import { GLOSSARY } from "@/lib/glossary";

export const metadata = { title: "Glossary" };

export default explainErrors(async () => {
  await guardPage("viewer");
  return (
    <>
      <PageHeader
        title="Glossary"
        answer="These words mean the same on every page, in commands and in alerts."
      />
      <PanelGrid>
        {Object.entries(GLOSSARY).map(([title, terms]) => (
          <Panel key={title} title={title}>
            <dl className="flex flex-col gap-2.5 normal-nums">
              {Object.entries(terms).map(([term, meaning]) => (
                <div key={term}>
                  <dt className="font-medium">{term}</dt>
                  <dd className="text-muted">{meaning}</dd>
                </div>
              ))}
            </dl>
          </Panel>
        ))}
      </PanelGrid>
    </>
  );
});
